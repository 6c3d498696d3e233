// From an image's pixels to grey levels, or to the heights that its colours encode.
import { InputError } from '../../errors.js';
import type { Context, Decoded, Encoding } from './heightmap.js';

export interface Pixels {
  readonly columns: number;
  readonly rows: number;
  /** Grey, grey and alpha, RGB, or RGBA. */
  readonly channels: number;
  readonly data: Uint8Array | Uint16Array;
  /** The grey or the colour that marks a void. */
  readonly clear?: ArrayLike<number>;
}

type Decode = (red: number, green: number, blue: number) => number;

/** In metres. */
const ENCODINGS: Record<Encoding, Decode> = {
  'terrain-rgb': (red, green, blue) => (65536 * red + 256 * green + blue - 100000) / 10,
  terrarium: (red, green, blue) => 256 * red + green + blue / 256 - 32768,
};

/** Rec. 709's weights. */
const brightness: Decode = (red, green, blue) => Math.round(0.2126 * red + 0.7152 * green + 0.0722 * blue);

/** Of the visible pixels. `wraps` is the share of the steps in red at which green jumps the other way. */
function colorStatistics({ data, channels }: Pixels): { isGrey: boolean; reds: [number, number]; wraps: number } {
  let [isGrey, least, most, steps, wraps, before] = [true, Infinity, 0, 0, 0, -1];
  for (let at = 0; at < data.length; at += channels) {
    if (channels === 4 && data[at + 3] === 0) continue;
    const red = data[at];
    if (red !== data[at + 1] || red !== data[at + 2]) isGrey = false;
    least = Math.min(least, red);
    most = Math.max(most, red);
    if (before >= 0 && red !== data[before]) {
      steps++;
      if ((red - data[before]) * (data[at + 1] - data[before + 1]) < -64) wraps++;
    }
    before = at;
  }
  return { isGrey, reds: [least, most], wraps: steps ? wraps / steps : 1 };
}

/**
 * Heights on Earth leave red from 0 to 2 in Terrain-RGB, and from 84 to 163 in Terrarium. There, green wraps round
 * wherever red steps, as it does in no painting or photograph.
 */
function evidentEncoding({ reds: [least, most], wraps }: ReturnType<typeof colorStatistics>): Encoding | undefined {
  if (most === 1 || most === 2) return 'terrain-rgb';
  const isLowland = least >= 127 && most <= 128;
  return least >= 84 && most <= 163 && wraps > 0.5 && (least < most || isLowland) ? 'terrarium' : undefined;
}

function chooseEncoding(pixels: Pixels, { encoding, notes }: Context): Encoding | undefined {
  const canEncode = pixels.channels >= 3 && pixels.data.BYTES_PER_ELEMENT === 1;
  if (encoding && !canEncode)
    throw new InputError(`${encoding} is an encoding of 8-bit colour, and this image is not. Leave the encoding out.`);
  if (encoding || pixels.channels < 3) return encoding;
  const found = colorStatistics(pixels);
  if (found.isGrey) return undefined;
  const evident = canEncode ? evidentEncoding(found) : undefined;
  notes.push(
    evident
      ? `Its colours are those of the ${evident} encoding, and are read as that.`
      : 'It is in colour, and its brightness is used. If its colours encode heights, give the encoding: terrain-rgb or terrarium.',
  );
  return evident;
}

export function decodeImage(pixels: Pixels, context: Context): Decoded {
  const { columns, rows, channels, data, clear } = pixels;
  const top = 256 ** data.BYTES_PER_ELEMENT - 1;
  const encoding = chooseEncoding(pixels, context);
  const decode = encoding ? ENCODINGS[encoding] : brightness;
  // In a drawing, what is left transparent is the background. In measurements, it is missing.
  const isDrawing = top === 255 && !encoding;
  const isColor = channels >= 3;
  const samples = new Float32Array(columns * rows);
  let faded = false;
  for (let at = 0, from = 0; at < samples.length; at++, from += channels) {
    const value = isColor ? decode(data[from], data[from + 1], data[from + 2]) : data[from];
    const alpha = channels % 2 === 0 ? data[from + channels - 1] : top;
    if (clear && data[from] === clear[0] && (!isColor || (data[from + 1] === clear[1] && data[from + 2] === clear[2])))
      samples[at] = NaN;
    else if (isDrawing && alpha < top) {
      samples[at] = Math.round((value * alpha) / top);
      faded = true;
    } else samples[at] = alpha === 0 ? NaN : value;
  }
  if (faded) context.notes.push('It is partly transparent, and is laid over black.');
  return { columns, rows, samples, ...(encoding ? { encoded: true } : { top }) };
}
