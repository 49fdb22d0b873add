// The types of welkin.js, which Welkin exported from "{{title|comment}}".
import type * as THREE from 'three';

/** sRGB values from 0 to 1, or "#rrggbb". */
export type Color = [number, number, number] | `#${string}`;

/** The live parameters. Null is an optional one's "none". */
export interface Parameters {
/*{{parameters}}*/}

/** A sky, which fills the view behind all else, or a sprite of side 1. Y is up, north is -Z and east is +X. */
export declare class Welkin extends THREE.Object3D {
  private constructor();
  /** Resolves once the shaders and the lights are ready. */
  static create(renderer: THREE.WebGLRenderer): Promise<Welkin>;

  readonly mesh: THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial>;
  /** A sky's is directional. A sprite's is a point light at its centre, which does not fade with distance. */
  readonly sun: THREE.DirectionalLight | THREE.PointLight;
  /** These three follow a sky; a sprite leaves them out. */
  readonly moon: THREE.DirectionalLight;
  readonly ambient: THREE.HemisphereLight;
  /** Assign it to `scene.fog`. Its colour follows the horizon; set its density yourself. */
  readonly fog: THREE.FogExp2;

  /** The scene's clock, in seconds. */
  time: number;
  /** Hours from 0 to 24 in the location's nautical time zone. This and the next two need the real sky. */
  timeOfDay: number;
  /** Days since the first of the ephemeris table; it wraps after the last. */
  day: number;
  /** Seconds of the date per second: 60 makes a day last 24 minutes. */
  timeLapse: number;

  /** Returns a colour as three values, and a choice or a switch as a number. */
  get(key: keyof Parameters): number | number[] | null;
  /** Throws a RangeError for a value outside the parameter's range. */
  set<Key extends keyof Parameters>(key: Key, value: Parameters[Key]): void;
  /** Restores the exported parameters and date. */
  reset(): void;

  /** Call it before each frame, with the seconds since the last. The lights follow a frame or two later. */
  update(seconds?: number): void;
  /** Updates, and resolves once the lights have followed. */
  settle(): Promise<void>;
  dispose(): void;
}
