/**
 * @typedef {object} Parameter
 * @property {string} key As in a scene file: "section.name".
 * @property {'number'|'rate'|'whole'|'color'|'switch'|'choice'|'texture'|'date'} type
 * @property {string} group
 * @property {string} unit
 * @property {string} help
 * @property {number} min
 * @property {number} max
 * @property {string[]} [choices]
 * @property {number|number[]} value As exported, at time 0.
 * @property {boolean} is_set False while an optional parameter is "none".
 * @property {boolean} has_keyframes
 * @property {string} [uniform] Absent unless the parameter is live.
 * @property {string} [flag] The uniform that holds `is_set`, if the parameter is optional.
 */

/**
 * An RGBA texture that a pass renders, or that is precomputed.
 * @typedef {object} TextureDesc
 * @property {string} uniform
 * @property {number} width
 * @property {number} height
 * @property {boolean} repeats
 * @property {boolean} full_floats RGBA32F; otherwise RGBA16F.
 * @property {boolean} follows_time
 * @property {boolean} follows_heavens
 * @property {string[]} parameters The uniforms that its pass depends on.
 * @property {string} [shader]
 * @property {string} [rgba16f] A zlib stream in base64.
 */

/**
 * The ephemeris table: the sun, moon, planets and stars, one row per hour. A position is a fractional row index.
 * @typedef {object} EphemerisData
 * @property {string} rows Floats in base64.
 * @property {number} row_floats
 * @property {number} margin Rows before position 0, and after the last.
 * @property {number} period Positions wrap modulo this.
 * @property {boolean} has_clock False if the location has keyframes: rows then sample scene time, not hours.
 * @property {number} midnight_s Position 0, in Unix seconds.
 * @property {number} lat_deg The observer's location for `rows`.
 * @property {number} lon_deg
 * @property {number} sun_at Indices in a row.
 * @property {number} moon_at
 * @property {number} moon_radius_at
 * @property {number[]} times_s With `places`, the piecewise linear mapping from time to position.
 * @property {number[]} places
 * @property {number} rate_before Rows per second, outside that mapping.
 * @property {number} rate_after
 * @property {{uniform: string, first: number, count: number}[]} members
 */

/**
 * @typedef {object} SceneData
 * @property {string} title
 * @property {boolean} is_sprite
 * @property {boolean} is_billboard
 * @property {boolean} is_physical
 * @property {boolean} light_depends_on_time Whether time alone changes the light.
 * @property {number} last_keyframe_s
 * @property {{name: string, summary: string, parameters: Parameter[]}[]} sections
 * @property {string} image_shader Fragment shaders.
 * @property {string} light_probe_shader
 * @property {TextureDesc[]} textures In execution order.
 * @property {EphemerisData} [ephemeris]
 */

/** The vertex shader of a full-screen triangle. */
export const FULL_SCREEN_VERTEX_SHADER = /* glsl */ `
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }`;

/** @param {string} base64 */
export function decodeBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Resolves to the texels of each precomputed texture, and null for the others.
 * @param {TextureDesc[]} textures
 */
export function decompressTextures(textures) {
  return Promise.all(textures.map(async ({ rgba16f }) => {
    if (!rgba16f) return null;
    const stream = new Blob([decodeBase64(rgba16f)]).stream().pipeThrough(new DecompressionStream('deflate'));
    return new Uint16Array(await new Response(stream).arrayBuffer());
  }));
}

/**
 * Returns `number` modulo `period`, in [0, period) for negative numbers too.
 * @param {number} number
 * @param {number} period
 */
export function wrap(number, period) {
  return number >= 0 ? number % period : ((number % period) + period) % period;
}
