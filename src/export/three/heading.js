// "{{title|comment}}" for three.js, exported by Welkin from the scene.ini beside this file.
//
//   import { Welkin } from './welkin.js';
//
//   const sky = await Welkin.create(renderer); // a WebGLRenderer
//   scene.add(sky);                            // with its lights
//   scene.fog = sky.fog;                       // optional
//   sky.set('scene.exposure', 0.5);            // any key in scene.ini
//   sky.update(seconds);                       // before each frame, with the time since the last
import * as THREE from 'three';

