/* Converts the user's image to a tileable texture, and validates the cloud thresholds. */

/* The image is resampled RESAMPLE_OVERLAP texels larger than the texture; the excess cross-fades with the opposite
   edge. */
constexpr int RESAMPLE_OVERLAP = NIGHT_TEXTURE_SIZE / 8;
constexpr int RESAMPLED_SIZE = NIGHT_TEXTURE_SIZE + RESAMPLE_OVERLAP;

/* A tent filter over source pixels `first` to `last`, for one of RESAMPLED_SIZE texels. `radius` is at least 1
   pixel. */
typedef struct TentFilter {
    float centre, radius;
    int first, last;
} TentFilter;

static TentFilter make_tent_filter(int index, int source_size) {
    float width = (float)source_size / RESAMPLED_SIZE, centre = ((float)index + 0.5f) * width - 0.5f;
    float radius = fmaxf(0.75f * width, 1.0f);
    return (TentFilter){centre, radius, (int)fmaxf(ceilf(centre - radius), 0.0f),
                        (int)fminf(centre + radius, (float)source_size - 1.0f)};
}

static float get_tent_weight(TentFilter tent, int pixel) { return tent.radius - fabsf((float)pixel - tent.centre); }

static float resample_image(const GreyImage *image, int column, int row) {
    TentFilter filter_x = make_tent_filter(column, image->width), filter_y = make_tent_filter(row, image->height);
    float sum = 0.0f, weight_sum = 0.0f;
    for (int y = filter_y.first; y <= filter_y.last; y++)
        for (int x = filter_x.first; x <= filter_x.last; x++) {
            float weight = get_tent_weight(filter_x, x) * get_tent_weight(filter_y, y);
            sum += weight * (float)image->grey[y * image->width + x];
            weight_sum += weight;
        }
    return sum / (255.0f * weight_sum);
}

static float compute_image_mean(const GreyImage *image) {
    uint64_t sum = 0;
    for (int i = 0; i < image->width * image->height; i++) sum += image->grey[i];
    return (float)sum / (255.0f * (float)image->width * (float)image->height);
}

/* Variance-preserving cross-fade: the squares of the two weights on one texel sum to 1. */
static float compute_overlap_weight(int index) {
    float edge_distance = fminf((float)index + 0.5f, (float)(RESAMPLED_SIZE - index) - 0.5f);
    return sinf(0.25f * TWO_PI * evaluate_hermite(fminf(edge_distance / RESAMPLE_OVERLAP, 1.0f)));
}

static float *get_wrapped_texel(float *rgba, int column, int row) {
    return rgba + 4 * (size_t)(row % NIGHT_TEXTURE_SIZE * NIGHT_TEXTURE_SIZE + column % NIGHT_TEXTURE_SIZE);
}

static float compute_box_blur(float *rgba, int column, int row) {
    float sum = 0.0f;
    for (int y = -3; y <= 3; y++)
        for (int x = -3; x <= 3; x++)
            sum += get_wrapped_texel(rgba, column + NIGHT_TEXTURE_SIZE + x, row + NIGHT_TEXTURE_SIZE + y)[0];
    return sum / 49.0f;
}

/* Writes the zero-mean value to red, its 7x7 box blur (for large footprints) to green, and the mean to blue. */
static void night_cloud_texture(float *rgba, const DataSource *source) {
    const GreyImage *image = source->texture;
    if (!image->grey) return;
    memset(rgba, 0, sizeof(float4) * NIGHT_TEXTURE_SIZE * NIGHT_TEXTURE_SIZE);
    float mean = compute_image_mean(image);
    for (int row = 0; row < RESAMPLED_SIZE; row++)
        for (int column = 0; column < RESAMPLED_SIZE; column++)
            get_wrapped_texel(rgba, column, row)[0] += compute_overlap_weight(column) * compute_overlap_weight(row) *
                                                       (resample_image(image, column, row) - mean);
    for (int row = 0; row < NIGHT_TEXTURE_SIZE; row++)
        for (int column = 0; column < NIGHT_TEXTURE_SIZE; column++) {
            get_wrapped_texel(rgba, column, row)[1] = compute_box_blur(rgba, column, row);
            get_wrapped_texel(rgba, column, row)[2] = mean;
        }
}

static const char *check_night_sky_params(NightSkyParams params) {
    return params.cloud_min > params.cloud_max ? "cloud_min is above cloud_max; lower the first or raise the second"
                                               : nullptr;
}
