/* The user's offset from a camera that has no uniforms: yaw and pitch in degrees, and a factor on the field of view. */
uniform vec3 welkin_camera_offset;
/* 0 for the scene's perspective or sprite view, 1 for equirectangular and 2 for a dome. */
uniform float welkin_projection;
uniform vec2 welkin_size;
out vec4 welkin_out;

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, welkin_size.y - gl_FragCoord.y);
    CameraParams camera = welkin_camera_params(welkin_time);
    camera.yaw += welkin_camera_offset.x;
    camera.pitch = clamp(camera.pitch + welkin_camera_offset.y, -90.0, 90.0);
    camera.fov = min(camera.fov * welkin_camera_offset.z, 170.0);
    Ray ray = make_perspective_ray(make_perspective_view(camera, welkin_size), pixel.x, pixel.y);
    float coverage = 1.0;
    if (welkin_prepare_output(welkin_time).sprite == 1) {
        ray = make_sprite_ray(make_sprite_view(camera, welkin_size), pixel.x, pixel.y);
        ray = make_ray(ray.direction * welkin_camera_offset.z + vec3(welkin_camera_offset.xy, 0.0), ray.footprint_rad * welkin_camera_offset.z);
    } else if (welkin_projection == 1.0) {
        ray = make_equirect_ray(make_equirect_view(camera, welkin_size), pixel.x, pixel.y);
    } else if (welkin_projection == 2.0) {
        ray = make_dome_ray(make_dome_view(camera, welkin_size), pixel.x, pixel.y);
        coverage = compute_dome_coverage(make_dome_view(camera, welkin_size), pixel.x, pixel.y);
    }
    vec4 color = welkin_encode_display(welkin_composite(ray, welkin_time), welkin_time, false);
    welkin_out = apply_dither(vec4(color.rgb * coverage, color.a), pixel);
}
