// three.js's KTX2Loader reads all faces of an uncompressed cubemap, but returns them as one 2D texture.
import { CubeTexture, DataTexture } from 'three';

/**
 * @param {import('three').Texture} texture KTX2Loader's result for a file from `welkin render --for three`.
 * @returns {CubeTexture<DataTexture>} The cubemap, with its mip levels.
 */
export function createCubeTexture(texture) {
  const levels = /** @type {{data: Uint16Array | Float32Array, width: number}[]} */ (texture.mipmaps);
  const [cube, ...mipmaps] = levels.map(({ data, width }) => {
    const length = data.length / 6;
    const faces = [0, 1, 2, 3, 4, 5].map((face) => data.subarray(face * length, (face + 1) * length));
    return new CubeTexture(faces.map((texels) => new DataTexture(texels, width, width)));
  });
  return Object.assign(cube, { mipmaps, type: texture.type, generateMipmaps: false, needsUpdate: true });
}
