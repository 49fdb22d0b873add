/* Builds the star_grid texture (layout in uniforms.h) in three steps: count each cell's entries, allocate the lists
   consecutively, then write the entries. */
#include <assert.h>

#include "figures.h"

extern const char wk_star_catalogue[], wk_star_catalogue_notice[];
extern const size_t wk_star_catalogue_size;

/* A record as scripts/star-catalogue.py writes it. Records are sorted by `number`, the HR number. */
typedef struct CatalogueStar {
    uint16_t number;
    int16_t direction[3];
    uint8_t magnitude, color_index;
    int16_t motion_mas_per_year[2]; /* east and north */
} CatalogueStar;

typedef struct Grid {
    int size, first_row;
    float radius_rad;
} Grid;

/* A short line segment, or a star: a zero-length segment whose texel holds its magnitude and colour in z and w. */
typedef struct Primitive {
    float3 start, end;
    const CatalogueStar *star;
} Primitive;

typedef struct GridBuilder {
    float4 *texels;
    bool is_counting;
    int epoch_year;
} GridBuilder;

static size_t get_catalogue_count(void) { return wk_star_catalogue_size / sizeof(CatalogueStar); }

static CatalogueStar get_catalogue_star(size_t index) {
    CatalogueStar star;
    memcpy(&star, wk_star_catalogue + index * sizeof star, sizeof star);
    return star;
}

/* On the J2000 axes, with proper motion applied up to the middle of `epoch_year`. */
static float3 compute_star_direction(CatalogueStar star, int epoch_year) {
    float3 direction = normalize3(F3(star.direction[0], star.direction[1], star.direction[2]));
    if (!star.motion_mas_per_year[0] && !star.motion_mas_per_year[1]) return direction;
    float3 east = normalize3(F3(-direction.y, direction.x, 0.0f)), north = cross3(direction, east);
    float3 motion_mas = add3(scale3(east, star.motion_mas_per_year[0]), scale3(north, star.motion_mas_per_year[1]));
    return normalize3(add3(direction, scale3(motion_mas, (to_float(epoch_year - 2000) + 0.5f) * DEGREE / 3.6e6f)));
}

/* A few HR numbers are not stars, so a star's index is at or slightly below `hr_number`. */
static float3 find_star_direction(size_t hr_number, int epoch_year) {
    size_t index = hr_number < get_catalogue_count() ? hr_number : get_catalogue_count() - 1;
    while (index > 0 && get_catalogue_star(index).number > hr_number) index--;
    return compute_star_direction(get_catalogue_star(index), epoch_year);
}

/* Returns `v` on the axes of `face`: x and y in its plane, z along its outward normal. */
static float3 transform_to_face(float3 v, int face) {
    float3 face_vector = face < 2 ? F3(v.y, v.z, v.x) : face < 4 ? F3(v.z, v.x, v.y) : v;
    return F3(face_vector.x, face_vector.y, face % 2 ? -face_vector.z : face_vector.z);
}

/* Returns the first (x) and last (y) cell along one axis that a primitive's light overlaps. The margin grows towards
   the face's edges, where the projection stretches. */
static float2 compute_cell_range(Grid grid, float start, float end, float depth) {
    float margin = 1.06f * grid.radius_rad * sqrtf(1.0f + fmaxf(start * start, end * end)) / depth,
          size = to_float(grid.size);
    return F2(fmaxf(floorf((fminf(start, end) - margin + 1.0f) * 0.5f * size), 0.0f),
              fminf(floorf((fmaxf(start, end) + margin + 1.0f) * 0.5f * size), size - 1.0f));
}

static void append_entry(GridBuilder builder, int cell_index, float4 entry) {
    float4 *cell = &builder.texels[cell_index];
    if (!builder.is_counting) builder.texels[to_int(cell->y) * STAR_GRID_COLUMNS + to_int(cell->x + cell->z)] = entry;
    cell->z += 1.0f;
}

/* A primitive with a smaller component along a face's normal cannot overlap that face. */
static constexpr float MIN_FACE_DEPTH = 0.45f;

static void insert_into_face(GridBuilder builder, Grid grid, Primitive primitive, int face) {
    float3 start = transform_to_face(primitive.start, face), end = transform_to_face(primitive.end, face);
    float depth = fminf(start.z, end.z), cell_size = 2.0f / to_float(grid.size);
    if (depth < MIN_FACE_DEPTH) return;
    float4 endpoints = F4(start.x / start.z, start.y / start.z, end.x / end.z, end.y / end.z);
    float2 columns = compute_cell_range(grid, endpoints.x, endpoints.z, depth),
           rows = compute_cell_range(grid, endpoints.y, endpoints.w, depth);
    for (int row = to_int(rows.x); row <= to_int(rows.y); row++)
        for (int column = to_int(columns.x); column <= to_int(columns.y); column++) {
            float x = (to_float(column) + 0.5f) * cell_size - 1.0f, y = (to_float(row) + 0.5f) * cell_size - 1.0f;
            float4 entry = sub4(endpoints, F4(x, y, x, y));
            if (primitive.star) {
                int color_and_key = (primitive.star->color_index + 4) / 8 * 64 + primitive.star->number % 64;
                entry = F4(entry.x, entry.y, primitive.star->magnitude, to_float(color_and_key));
            }
            append_entry(builder, (grid.first_row + row) * STAR_GRID_COLUMNS + face * grid.size + column, entry);
        }
}

static void insert_primitive(GridBuilder builder, Grid grid, Primitive primitive) {
    for (int face = 0; face < 6; face++) insert_into_face(builder, grid, primitive, face);
}

static constexpr float LINE_GAP_RAD = 0.008f;
static constexpr float MAX_LINE_GAP_FRACTION = 0.3f;
static constexpr float MAX_LINE_SEGMENT_RAD = 0.08f;

/* Splits a line into segments short enough to project onto one face, with a gap at each endpoint's star. */
static void insert_line(GridBuilder builder, float3 start, float3 end) {
    const Grid grid = {STAR_LINES_SIZE, STAR_LINES_START, STAR_LINES_RADIUS_RAD};
    float chord = length3(sub3(end, start)), gap = fminf(LINE_GAP_RAD / chord, MAX_LINE_GAP_FRACTION);
    int segment_count = to_int(chord / MAX_LINE_SEGMENT_RAD) + 1;
    float segment_fraction = (1.0f - 2.0f * gap) / to_float(segment_count);
    for (int i = 0; i < segment_count; i++)
        insert_primitive(builder, grid,
                         (Primitive){normalize3(mix3(start, end, gap + segment_fraction * to_float(i))),
                                     normalize3(mix3(start, end, gap + segment_fraction * to_float(i + 1))), nullptr});
}

static void insert_all_primitives(GridBuilder builder) {
    for (size_t i = 0; i < get_catalogue_count(); i++) {
        CatalogueStar star = get_catalogue_star(i);
        float3 direction = compute_star_direction(star, builder.epoch_year);
        Primitive primitive = {direction, direction, &star};
        insert_primitive(builder, (Grid){STAR_FINE_SIZE, STAR_FINE_START, STAR_FINE_RADIUS_RAD}, primitive);
        insert_primitive(builder, (Grid){STAR_COARSE_SIZE, STAR_COARSE_START, STAR_COARSE_RADIUS_RAD}, primitive);
    }
    for (size_t i = 1; i < sizeof constellation_polylines / sizeof *constellation_polylines; i++)
        if (constellation_polylines[i - 1] && constellation_polylines[i])
            insert_line(builder, find_star_direction(constellation_polylines[i - 1], builder.epoch_year),
                        find_star_direction(constellation_polylines[i], builder.epoch_year));
}

static void star_grid(float *rgba, const DataSource *source) {
    float4 *texels = (float4 *)rgba;
    memset(texels, 0, sizeof *texels * STAR_GRID_COLUMNS * STAR_GRID_ROWS);
    insert_all_primitives((GridBuilder){texels, true, source->epoch_year});
    int column = 0, row = STAR_LISTS_START;
    for (int cell = 0; cell < STAR_LISTS_START * STAR_GRID_COLUMNS; cell++) {
        int count = to_int(texels[cell].z);
        if (column + count >= STAR_GRID_COLUMNS) {
            column = 0;
            row++;
        }
        texels[cell] = F4(to_float(column), to_float(row), 0.0f, 0.0f);
        column += count;
    }
    assert(row < STAR_GRID_ROWS);

    insert_all_primitives((GridBuilder){texels, false, source->epoch_year});
}
