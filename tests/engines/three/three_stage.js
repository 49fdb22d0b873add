// In the browser: draws one job, and reports its image and its lights.
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer();
let scene, camera, sky;

async function buildStage({ module, ball }) {
  sky?.dispose();
  sky = await (await import(module)).Welkin.create(renderer);
  camera = new THREE.PerspectiveCamera();
  scene = new THREE.Scene().add(sky, camera);
  scene.fog = sky.fog;
  if (!ball) return;
  camera.add(new THREE.Mesh(new THREE.SphereGeometry(0.5), new THREE.MeshLambertMaterial()).translateZ(-2));
}

function placeCamera({ camera: view, size: [width, height] }) {
  renderer.setSize(width, height);
  Object.assign(camera, { fov: view?.fov ?? 90, aspect: width / height }).updateProjectionMatrix();
  if (view) return camera.rotation.set(THREE.MathUtils.degToRad(view.pitch), THREE.MathUtils.degToRad(-view.yaw), 0, 'YXZ');
  // A square of side 2 fills a 90 degree view at distance 1: from any direction, if it is a billboard.
  sky.scale.setScalar(2);
  camera.position.set(...(sky.mesh.material.defines.FACES_CAMERA ? [0.48, 0.6, -0.64] : [0, 0, 1]));
  return camera.lookAt(0, 0, 0);
}

const readBeam = (light) => ({
  direction: light.position.clone().normalize().toArray(),
  color: light.color.toArray().map((channel) => (channel * light.intensity) / Math.PI),
});

window.drawJob = async (job) => {
  if (job.stage) await buildStage(job.stage);
  placeCamera(job);
  Object.assign(sky, { time: job.time }, job.clock);
  for (const [key, value] of Object.entries(job.parameters ?? {})) sky.set(key, value);
  const firstRender = renderer.info.render.frame;
  await sky.settle();
  const passCount = renderer.info.render.frame - firstRender;
  renderer.render(scene, camera);
  const png = renderer.domElement.toDataURL().split(',')[1];
  return { png, passCount, name: sky.name, sun: readBeam(sky.sun), moon: readBeam(sky.moon), fog: sky.fog.color.toArray() };
};
