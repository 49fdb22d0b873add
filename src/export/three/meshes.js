import * as THREE from 'three';
import { createFullScreenTriangle } from './tables.js';
/** @import { SceneState } from '../js/state.js' */

const SKY_VERTEX_SHADER = /* glsl */ `
out vec3 welkin_toward;

void main() {
    vec4 view_position = inverse(projectionMatrix) * vec4(position.xy, 0.5, 1.0);
    welkin_toward = view_position.xyz * mat3(modelViewMatrix);
#ifdef USE_REVERSED_DEPTH_BUFFER
    gl_Position = vec4(position.xy, 0.0, 1.0);
#else
    gl_Position = vec4(position.xy, 1.0, 1.0);
#endif
}`;

const SPRITE_VERTEX_SHADER = /* glsl */ `
out vec3 welkin_toward;

void main() {
    welkin_toward = position;
#ifdef FACES_CAMERA
    vec2 size = vec2(length(modelMatrix[0].xyz), length(modelMatrix[1].xyz));
    gl_Position = projectionMatrix * (modelViewMatrix[3] + vec4(position.xy * size, 0.0, 0.0));
#else
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
#endif
}`;

/**
 * A full-screen triangle at the far plane. It is the last opaque object drawn, so the depth test rejects hidden pixels.
 * @param {SceneState} state
 */
export function createSkyMesh({ uniforms, data }) {
  const material = new THREE.ShaderMaterial({
    uniforms,
    vertexShader: SKY_VERTEX_SHADER,
    fragmentShader: data.image_shader,
    depthWrite: false,
    toneMapped: false,
  });
  const mesh = new THREE.Mesh(createFullScreenTriangle(), material);
  return Object.assign(mesh, { frustumCulled: false, renderOrder: 1e6, raycast() {} });
}

/**
 * A unit quad with premultiplied alpha: the disc occludes, and the glow is additive.
 * @param {SceneState} state
 */
export function createSpriteMesh({ uniforms, data }) {
  const material = new THREE.ShaderMaterial({
    uniforms,
    defines: { FACES_CAMERA: data.is_billboard },
    vertexShader: SPRITE_VERTEX_SHADER,
    fragmentShader: data.image_shader,
    transparent: true,
    blending: THREE.CustomBlending,
    blendSrc: THREE.OneFactor,
    blendDst: THREE.OneMinusSrcAlphaFactor,
    depthWrite: false,
    toneMapped: false,
  });
  return new THREE.Mesh(new THREE.PlaneGeometry(), material);
}
