/**
 * A camera set to Adobe RGB embeds no profile. It names the space in its EXIF data alone, as DCF's index "R03",
 * and the photo would be read as a duller sRGB one. So the profile is put in before it is decoded.
 */

/** The EXIF entry (tag 1, ASCII, four long, "R03"), in each byte order. */
const R03_ENTRIES = ['010002000400000052303300', '000100020000000452303300'].map((hex) => Buffer.from(hex, 'hex'));
/** EXIF data and a profile's first part lie within this much of a JPEG's start. */
const HEAD_BYTES = 256_000;
const ICC_MARK = 'ICC_PROFILE\0';

/** Adobe RGB (1998), as ICC wants it: XYZ under D50. */
const COLOURS = {
  wtpt: [0.9642, 1, 0.82491],
  rXYZ: [0.60974, 0.31111, 0.01947],
  gXYZ: [0.20528, 0.62567, 0.06087],
  bXYZ: [0.14919, 0.06322, 0.74457],
};
/** A gamma of 563/256. */
const CURVE = Buffer.concat([text('curv'), words(0, 1, 563 << 16)]);
const HEADER_BYTES = 128;

function text(letters: string): Buffer {
  return Buffer.from(letters, 'latin1');
}

function words(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [i, value] of values.entries()) bytes.writeUInt32BE(value, 4 * i);
  return bytes;
}

const fixedPoint = (xyz: number[]) => words(...xyz.map((value) => Math.round(value * 65536)));

/** The least version 2 display profile: a header, a table of tags, and the tags. */
function adobeRgbProfile(): Buffer {
  const tags = [
    ...Object.entries(COLOURS).map(([name, xyz]) => ({
      name,
      body: Buffer.concat([text('XYZ '), words(0), fixedPoint(xyz)]),
    })),
    ...['rTRC', 'gTRC', 'bTRC'].map((name) => ({ name, body: CURVE })),
  ];
  let end = HEADER_BYTES + 4 + 12 * tags.length;
  const table = tags.flatMap(({ name, body }) => {
    end += body.length;
    return [text(name), words(end - body.length, body.length)];
  });
  const header = Buffer.concat(
    [words(end, 0, 0x02100000), text('mntrRGB XYZ '), words(0, 0, 0), text('acsp')],
    HEADER_BYTES,
  );
  fixedPoint(COLOURS.wtpt).copy(header, 68);
  return Buffer.concat([header, words(tags.length), ...table, ...tags.map(({ body }) => body)]);
}

export function withImpliedProfile(bytes: Uint8Array): Uint8Array {
  const head = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, HEAD_BYTES));
  const isJpeg = head[0] === 0xff && head[1] === 0xd8;
  if (!isJpeg || !R03_ENTRIES.some((entry) => head.includes(entry)) || head.includes(ICC_MARK)) return bytes;
  const segment = Buffer.concat([text(`${ICC_MARK}\x01\x01`), adobeRgbProfile()]);
  return Buffer.concat([bytes.subarray(0, 2), words(0xffe20000 + segment.length + 2), segment, bytes.subarray(2)]);
}
