// The points of a large board, drawn at three levels of detail: one small image of everything,
// tiles with a pixel a point, and the pieces themselves.

import { data } from "./page.js";
import { EMPTY, letterOf } from "./squares.js";
import { fillDisc, sprite, strokeLine } from "./surface.js";

const TILE = 256;
const KEPT_TILES = 600;
const TILES_FROM_SCALE = 0.5;
export const PIECES_FROM_SCALE = 13;
const PIECE_SIZE = 0.56;
const [SURFACE, GRAIN] = data.colours;

function paintPiece(context, cell) {
  const { face, rim, ink, ground } = data.pieces[cell];
  if (ground) Object.assign(context, { fillStyle: ground }).fillRect(-1, -1, 2, 2);
  fillDisc(context, 0, 0, 0.46, rim);
  fillDisc(context, 0, 0, 0.42, face);
  context.translate(-PIECE_SIZE / 2, PIECE_SIZE * 0.38);
  context.scale(PIECE_SIZE / 1000, PIECE_SIZE / 1000);
  context.fillStyle = ink;
  context.fill(new Path2D(data.paths[letterOf(cell)]));
}

/** Each cell's colour, by its code, as the four bytes of an image's pixel. */
function tonePixels() {
  const bytes = new Uint8Array(4 * 256);
  for (const [cell, tone] of Object.entries(data.tones)) {
    const channels = tone.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16));
    bytes.set([...channels, 255], 4 * cell.charCodeAt(0));
  }
  return new Uint32Array(bytes.buffer);
}

/** A box of points on screen, with its edges on whole pixels so that neighbours leave no seam. */
function pixelBox(camera, left, top, width, height) {
  const snap = (value) => Math.round(value * devicePixelRatio) / devicePixelRatio;
  const [from, to] = [camera.toScreen(left, top), camera.toScreen(left + width, top + height)];
  return [snap(from.x), snap(from.y), snap(to.x) - snap(from.x), snap(to.y) - snap(from.y)];
}

export async function loadTerrain() {
  const packed = Uint8Array.from(atob(data.grid), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const overview = Object.assign(new Image(), { src: data.overview.uri });
  const [grid] = await Promise.all([new Response(stream).arrayBuffer(), overview.decode()]);
  return new Terrain(new Uint8Array(grid), overview);
}

class Terrain {
  #tones = tonePixels();
  #tiles = new Map();
  #sprites = new Map();

  constructor(grid, overview) {
    this.grid = grid;
    this.overview = overview;
  }

  at({ file, rank }) {
    return String.fromCharCode(this.grid[rank * data.files + file]);
  }

  set({ file, rank }, cell) {
    this.grid[rank * data.files + file] = cell.charCodeAt(0);
    const y = data.ranks - 1 - rank;
    const tile = this.#tiles.get(`${file - (file % TILE)},${y - (y % TILE)}`)?.getContext("2d");
    if (!tile) return;
    tile.fillStyle = data.tones[cell];
    tile.fillRect(file % TILE, y % TILE, 1, 1);
  }

  draw(context, camera) {
    context.imageSmoothingEnabled = camera.scale < 1.5 || camera.scale >= PIECES_FROM_SCALE;
    context.imageSmoothingQuality = camera.scale < 1 ? "medium" : "low";
    if (camera.scale >= PIECES_FROM_SCALE) {
      this.#drawLines(context, camera);
      this.#drawPieces(context, camera);
    } else if (camera.scale >= TILES_FROM_SCALE) {
      this.#drawTiles(context, camera);
    } else {
      const { x, y } = camera.toScreen(0, 0);
      const pixel = data.overview.block * camera.scale;
      const { width, height } = this.overview;
      context.drawImage(this.overview, x, y, width * pixel, height * pixel);
    }
  }

  #drawTiles(context, camera) {
    const { left, top, right, bottom } = camera.visible();
    if (this.#tiles.size > KEPT_TILES) this.#tiles.clear();
    for (let y = top - (top % TILE); y < bottom; y += TILE) {
      for (let x = left - (left % TILE); x < right; x += TILE) {
        const key = `${x},${y}`;
        if (!this.#tiles.has(key)) this.#tiles.set(key, this.#paintTile(x, y));
        const tile = this.#tiles.get(key);
        context.drawImage(tile, ...pixelBox(camera, x, y, tile.width, tile.height));
      }
    }
  }

  #paintTile(left, top) {
    const [width, height] = [Math.min(TILE, data.files - left), Math.min(TILE, data.ranks - top)];
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let y = 0; y < height; y++) {
      const start = (data.ranks - 1 - top - y) * data.files + left;
      for (let x = 0; x < width; x++) pixels[y * width + x] = this.#tones[this.grid[start + x]];
    }
    const tile = Object.assign(document.createElement("canvas"), { width, height });
    tile.getContext("2d").putImageData(image, 0, 0);
    return tile;
  }

  #drawLines(context, camera) {
    const { left, top, right, bottom } = camera.visible();
    const corner = camera.toScreen(left, top);
    context.fillStyle = SURFACE;
    context.fillRect(
      corner.x,
      corner.y,
      (right - left) * camera.scale,
      (bottom - top) * camera.scale,
    );
    const line = (...points) => {
      const ends = points.map(([file, rank]) =>
        camera.toScreen(file + 0.5, data.ranks - rank - 0.5),
      );
      strokeLine(context, ends, GRAIN, camera.scale / 40);
    };
    const [first, last] = [Math.max(0, left - 1), Math.min(data.files - 1, right)];
    const [low, high] = [
      Math.max(0, data.ranks - bottom - 1),
      Math.min(data.ranks - 1, data.ranks - top),
    ];
    for (let rank = low; rank <= high; rank++) line([first, rank], [last, rank]);
    for (let file = first; file <= last; file++) {
      const bank = file === 0 || file === data.files - 1 ? data.river : data.river - 1;
      if (low < bank) line([file, low], [file, Math.min(high, bank)]);
      if (high > data.river) line([file, Math.max(low, data.river)], [file, high]);
    }
    for (const [west, south, east, north] of data.palaces) {
      const reach = Math.min(east - west, north - south);
      for (const [file, dx] of [
        [west, reach],
        [east, -reach],
      ]) {
        line([file, south], [file + dx, south + reach]);
        line([file, north], [file + dx, north - reach]);
      }
    }
  }

  #drawPieces(context, camera) {
    const { left, top, right, bottom } = camera.visible();
    const sprites = {};
    for (let row = top; row < bottom; row++) {
      for (let file = left; file < right; file++) {
        const cell = this.at({ file, rank: data.ranks - 1 - row });
        if (cell === EMPTY) continue;
        sprites[cell] ??= this.#sprite(cell, camera.scale);
        context.drawImage(sprites[cell], ...pixelBox(camera, file, row, 1, 1));
      }
    }
  }

  /** The piece at the next power of two above its size on screen, so that it is always sharp. */
  #sprite(cell, scale) {
    const pixels = 2 ** Math.ceil(Math.log2(scale * devicePixelRatio));
    const key = cell + pixels;
    if (!this.#sprites.has(key)) {
      this.#sprites.set(
        key,
        sprite(pixels, (context) => paintPiece(context, cell)),
      );
    }
    return this.#sprites.get(key);
  }
}
