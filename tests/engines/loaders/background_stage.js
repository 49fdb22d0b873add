// In the browser: loads baked files as a scene's background, and renders it through each camera.
import * as THREE from 'three';
import { EXRLoader } from '/examples/jsm/loaders/EXRLoader.js';
import { HDRLoader } from '/examples/jsm/loaders/HDRLoader.js';
import { KTX2Loader } from '/examples/jsm/loaders/KTX2Loader.js';
import { createCubeTexture } from '/ktx2_cube.js';

const renderer = new THREE.WebGLRenderer();
const loadPanorama = async (loading) => Object.assign(await loading, { mapping: THREE.EquirectangularReflectionMapping });

const LOADERS = {
  exr: () => loadPanorama(new EXRLoader().loadAsync('sky.exr')),
  hdr: () => loadPanorama(new HDRLoader().loadAsync('sky.hdr')),
  ktx2: () => new KTX2Loader().detectSupport(renderer).loadAsync('sky.ktx2').then(createCubeTexture),
  png: () => new THREE.CubeTextureLoader().loadAsync(['px', 'nx', 'py', 'ny', 'pz', 'nz'].map((face) => `sky_${face}.png`)),
};

window.renderViews = async ({ format, cameras, size }) => {
  const scene = Object.assign(new THREE.Scene(), { background: await LOADERS[format]() });
  renderer.setSize(...size);
  return cameras.map(({ yaw, pitch, fov }) => {
    const camera = new THREE.PerspectiveCamera(fov);
    camera.rotation.set(THREE.MathUtils.degToRad(pitch), THREE.MathUtils.degToRad(-yaw), 0, 'YXZ');
    renderer.render(scene, camera);
    return renderer.domElement.toDataURL().split(',')[1];
  });
};
