/* Light and probe queries, which evaluate the layers' shading code along given directions. */
#include <math.h>

#include <welkin/light.h>

#include "core/error.h"
#include "core/harmonics.h"
#include "tile.h"

/* The sky is integrated over rings of equal elevation range. One ring boundary is the horizon. */
enum { SKY_RINGS = 64, RING_RAYS = 128, RINGS_PER_BATCH = TILE_PIXELS / RING_RAYS, FOG_RINGS = 2, DISC_RAYS = 64 };
static constexpr float GOLDEN_ANGLE_RAD = 2.39996323f;

typedef enum QueryType {
    QUERY_FULL_SKY,
    QUERY_SKY_WITHOUT_DISCS,
    QUERY_TRANSMITTANCE, /* of the passes from `first_pass` onward */
} QueryType;

static void set_ray(Workspace *workspace, int index, float3 direction, float pixel_rad) {
    *get_plane_address(get_ray_planes(workspace), 0, index) = direction.x;
    *get_plane_address(get_ray_planes(workspace), 1, index) = direction.y;
    *get_plane_address(get_ray_planes(workspace), 2, index) = direction.z;
    *get_plane_address(get_ray_planes(workspace), 3, index) = pixel_rad;
}

static void trace_rays(const welkin_frame *frame, QueryType query, int first_pass, int count, Workspace *workspace) {
    const Kernels *kernels = wk_get_kernels(frame->shot.simd);
    for (; count % MAX_LANES; count++)
        set_ray(workspace, count, F3(0, 1, 0), *get_plane_address(get_ray_planes(workspace), 3, 0));
    OutputTransform transform =
        query == QUERY_TRANSMITTANCE ? (OutputTransform){.background = {1, 1, 1}} : frame->output_transform;
    ShadeMode shade_mode = query == QUERY_TRANSMITTANCE ? SHADE_TRANSMITTANCE : SHADE_SCENE_LINEAR;
    uint mode = kernels->flush_denormals();
    kernels->clear_composite(&transform, get_composite_planes(workspace), count);
    for (const LayerPass *pass = frame->passes + first_pass; pass < frame->passes + frame->pass_count; pass++)
        if (query == QUERY_FULL_SKY || !is_disc_pass(pass))
            wk_composite_pass(frame, pass, nullptr, (Tile){0, 0, count, 1}, shade_mode, workspace);
    kernels->restore_denormals(mode);
}

static float4 read_planes(Planes planes, int index) {
    return F4(*get_plane_address(planes, 0, index), *get_plane_address(planes, 1, index),
              *get_plane_address(planes, 2, index), *get_plane_address(planes, 3, index));
}

static float3 get_linear_color(const welkin_frame *frame, Workspace *workspace, int index) {
    return xyz(apply_linear_output(frame->output_transform, read_planes(get_composite_planes(workspace), index), true));
}

static void store_float3(float *destination, float3 value) { memcpy(destination, &value, sizeof value); }

static welkin_status check_sky_frame(const welkin_frame *frame, welkin_error *error) {
    if (!frame->is_ready)
        return wk_fail(error, WELKIN_BAD_INPUT, "the frame is not prepared; prepare it before a query");
    if (frame->view == WELKIN_VIEW_SPRITE)
        return wk_fail(error, WELKIN_BAD_INPUT, "a sprite has no directions; set scene.view to perspective");
    return WELKIN_OK;
}

welkin_status welkin_probe(const welkin_frame *frame, const float *directions, int count, float pixel_rad,
                           float *rgb_cd_m2, welkin_error *error) {
    CHECK_NOT_NULL(frame);
    if (count > 0) CHECK_NOT_NULL(directions);
    if (count > 0) CHECK_NOT_NULL(rgb_cd_m2);
    TRY(check_sky_frame(frame, error));
    if (!(pixel_rad >= 1e-7f && pixel_rad <= 1.0f))
        return wk_fail(error, WELKIN_BAD_INPUT, "pixel_rad is %g; expected a value from 1e-7 to 1", pixel_rad);
    Workspace workspace;
    for (int first = 0; first < count; first += TILE_PIXELS) {
        int batch_size = count - first < TILE_PIXELS ? count - first : TILE_PIXELS;
        for (int index = 0; index < batch_size; index++, directions += 3) {
            float3 direction = F3(directions[0], directions[1], directions[2]);
            if (!isnormal(dot3(direction, direction)))
                return wk_fail(error, WELKIN_BAD_INPUT, "direction %d is zero or not finite", first + index);
            set_ray(&workspace, index, normalize3(direction), pixel_rad);
        }
        trace_rays(frame, QUERY_FULL_SKY, 0, batch_size, &workspace);
        for (int index = 0; index < batch_size; index++, rgb_cd_m2 += 3)
            store_float3(rgb_cd_m2, scale3(get_linear_color(frame, &workspace, index), 1.0f / frame->context.exposure));
    }
    return WELKIN_OK;
}

/* Returns the transmittance of all passes in front of `disc`, averaged over the disc of `beam`. */
static float3 compute_beam_transmittance(const welkin_frame *frame, const LayerPass *disc, Beam beam,
                                         Workspace *workspace) {
    float3 tangent = normalize3(cross3(beam.direction, fabsf(beam.direction.y) < 0.9f ? F3(0, 1, 0) : F3(1, 0, 0)));
    float3 bitangent = cross3(tangent, beam.direction), sum = splat3(0.0f);
    for (int index = 0; index < DISC_RAYS; index++) { /* a golden-angle spiral samples the disc uniformly */
        float offset_rad = beam.radius_rad * sqrtf((to_float(index) + 0.5f) / DISC_RAYS),
              angle_rad = GOLDEN_ANGLE_RAD * to_float(index);
        float3 radial = add3(scale3(tangent, cosf(angle_rad)), scale3(bitangent, sinf(angle_rad)));
        set_ray(workspace, index, add3(scale3(beam.direction, cosf(offset_rad)), scale3(radial, sinf(offset_rad))),
                fmaxf(0.5f * beam.radius_rad, 1e-5f));
    }
    int first = (int)(disc - frame->passes); /* `beam` already includes any eclipse by the moon */
    while (first < frame->pass_count && frame->passes[first].desc->draw_order <= DRAW_ORDER_MOON) first++;
    trace_rays(frame, QUERY_TRANSMITTANCE, first, DISC_RAYS, workspace);
    for (int index = 0; index < DISC_RAYS; index++)
        sum = add3(sum, xyz(read_planes(get_composite_planes(workspace), index)));
    return scale3(sum, 1.0f / DISC_RAYS);
}

static welkin_beam measure_beam(const welkin_frame *frame, const LayerPass *disc, Workspace *workspace) {
    const LayerState *layer = disc->layer;
    Beam beam;
    layer->desc->beam(layer->params, &frame->context, &beam);
    float pixel_scale = layer->desc->traits & PHYSICAL ? frame->context.exposure / PI
                        : frame->context.physical      ? layer->white_radiance
                                                       : frame->context.gain;
    float3 pixel_color =
        scale3(mul3(beam.color, compute_beam_transmittance(frame, disc, beam, workspace)), pixel_scale);
    welkin_beam result = {.energy = get_max_channel(pixel_color)};
    result.illuminance_lx = get_luminance(pixel_color) * PI / frame->context.exposure;
    store_float3(result.direction, beam.direction);
    store_float3(result.color, result.energy > 1e-30f ? scale3(pixel_color, 1.0f / result.energy) : splat3(1.0f));
    return result;
}

static void measure_beams(const welkin_frame *frame, welkin_light *light, Workspace *workspace) {
    light->sun = light->moon = (welkin_beam){.direction = {0, 1, 0}, .color = {1, 1, 1}};
    for (const LayerPass *pass = frame->passes; pass < frame->passes + frame->pass_count; pass++) {
        if (!is_disc_pass(pass)) continue;
        welkin_beam beam = measure_beam(frame, pass, workspace);
        welkin_beam *brightest = pass->layer->desc->traits & MOONLIGHT ? &light->moon : &light->sun;
        if (beam.illuminance_lx >= brightest->illuminance_lx) *brightest = beam;
        light->horizontal_illuminance_lx += beam.illuminance_lx * fmaxf(beam.direction[1], 0.0f);
    }
}

static void add_scaled(float *sum, float3 color, float weight) {
    sum[0] += color.x * weight;
    sum[1] += color.y * weight;
    sum[2] += color.z * weight;
}

static void add_sky_sample(const welkin_frame *frame, int ring, float3 d, float3 color, welkin_light *light) {
    float ring_rad = PI / SKY_RINGS;
    float solid_angle_sr = 2.0f * sinf(0.5f * ring_rad) * sqrtf(1.0f - d.y * d.y) * TWO_PI / RING_RAYS;
    double basis[SH_COEFFICIENT_COUNT];
    evaluate_harmonics(d.x, d.y, d.z, basis);
    for (int k = 0; k < SH_COEFFICIENT_COUNT; k++)
        add_scaled(light->ambient_sh[k], color, (float)basis[k] * solid_angle_sr);
    if (d.y < 0.0f) return;
    add_scaled(light->ambient_color, color, solid_angle_sr / TWO_PI);
    light->horizontal_illuminance_lx += get_luminance(color) * d.y * solid_angle_sr / frame->context.exposure;
    if (ring < SKY_RINGS / 2 + FOG_RINGS) add_scaled(light->fog_color, color, 1.0f / (FOG_RINGS * RING_RAYS));
}

static void measure_sky(const welkin_frame *frame, welkin_light *light, Workspace *workspace) {
    for (int first_ring = 0; first_ring < SKY_RINGS; first_ring += RINGS_PER_BATCH) {
        for (int index = 0; index < TILE_PIXELS; index++) {
            int ring = first_ring + index / RING_RAYS;
            float azimuth_rad = (to_float(index % RING_RAYS) + 0.5f * to_float(ring % 2)) * (TWO_PI / RING_RAYS);
            float elevation_rad = ((to_float(ring) + 0.5f) / SKY_RINGS - 0.5f) * PI;
            set_ray(workspace, index, make_direction(azimuth_rad, elevation_rad), PI / SKY_RINGS);
        }
        trace_rays(frame, QUERY_SKY_WITHOUT_DISCS, 0, TILE_PIXELS, workspace);
        for (int index = 0; index < TILE_PIXELS; index++)
            add_sky_sample(frame, first_ring + index / RING_RAYS, xyz(read_planes(get_ray_planes(workspace), index)),
                           get_linear_color(frame, workspace, index), light);
    }
    double coefficients[SH_COEFFICIENT_COUNT * 3];
    for (int i = 0; i < SH_COEFFICIENT_COUNT * 3; i++) coefficients[i] = light->ambient_sh[i / 3][i % 3];
    wk_window_harmonics(coefficients);
    for (int i = 0; i < SH_COEFFICIENT_COUNT * 3; i++) light->ambient_sh[i / 3][i % 3] = (float)coefficients[i];
}

welkin_status welkin_frame_light(const welkin_frame *frame, welkin_light *light, welkin_error *error) {
    CHECK_NOT_NULL(frame);
    CHECK_NOT_NULL(light);
    if (!frame->is_ready) return check_sky_frame(frame, error);
    Workspace workspace;
    *light = (welkin_light){.white_luminance_cd_m2 = 1.0f / frame->context.exposure};
    measure_beams(frame, light, &workspace);
    if (frame->view != WELKIN_VIEW_SPRITE) measure_sky(frame, light, &workspace);
    return WELKIN_OK;
}
