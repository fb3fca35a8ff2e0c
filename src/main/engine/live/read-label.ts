import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';
import wasm from 'zxing-wasm/reader/zxing_reader.wasm?url&inline';
import type { Picture } from '@/core/picture/picture';

// Left to itself, the library fetches its code from the internet.
prepareZXingModule({ overrides: { wasmBinary: Uint8Array.from(Buffer.from(wasm.split(',')[1], 'base64')).buffer } });

/** Shop barcodes are left out: a fruit's own sticker must not open a lot. */
export async function readLabels({ data, width, height }: Picture): Promise<string[]> {
  const pixels = new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length);
  const codes = await readBarcodes(
    { data: pixels, width, height, colorSpace: 'srgb' },
    { formats: ['QRCode', 'DataMatrix', 'Code128', 'Code39'], tryInvert: false, maxNumberOfSymbols: 2 },
  );
  return [...new Set(codes.map(({ text }) => text))];
}
