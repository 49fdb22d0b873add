/**
 * Colours are linear RGB, as a white Lambertian surface displays under that light. Y is up, north is -Z and east is +X.
 * @typedef {{direction: number[], color: number[]}} Beam
 * @typedef {{sun: Beam, moon: Beam, sky: number[], ground: number[], fog: number[]}} Light
 */

/** In RGBA8 texels, each of which encodes one float. The light probe pass's shader describes its rows. */
export const LIGHT_PROBE_SIZE = { width: 64, height: 10 };

/**
 * @param {Uint8Array} texels
 * @returns {Light}
 */
export function decodeLightProbe(texels) {
  const floats = new Float32Array(texels.buffer);
  /** @type {(row: number, rowCount?: number) => number[]} */
  const averageRows = (row, rowCount = 1) => {
    const rays = floats.subarray(row * LIGHT_PROBE_SIZE.width, (row + rowCount) * LIGHT_PROBE_SIZE.width);
    const sum = [0, 0, 0, 0];
    rays.forEach((value, i) => (sum[i % 4] += value));
    return sum.slice(0, 3).map((total) => (4 * total) / rays.length);
  };
  return {
    sun: { direction: averageRows(0), color: averageRows(2) },
    moon: { direction: averageRows(1), color: averageRows(3) },
    fog: averageRows(4),
    ground: averageRows(5),
    sky: averageRows(6, 4),
  };
}
