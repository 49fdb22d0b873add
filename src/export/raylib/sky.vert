#version 330
in vec3 vertexPosition;
uniform mat4 mvp;
out vec3 welkin_toward;

void main() {
    welkin_toward = vertexPosition;
    // Just inside the far plane, behind all other geometry.
    gl_Position = (mvp * vec4(vertexPosition, 1.0)).xyww * vec4(1.0, 1.0, 0.999999, 1.0);
}
