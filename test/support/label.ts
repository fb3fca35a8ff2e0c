import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { prepareZXingModule, writeBarcode } from 'zxing-wasm/writer';

prepareZXingModule({
  overrides: {
    wasmBinary: Uint8Array.from(readFileSync('node_modules/zxing-wasm/dist/writer/zxing_writer.wasm')).buffer,
  },
});

/** A crate's label, as a PNG. */
export async function label(
  code: string,
  format: 'QRCode' | 'DataMatrix' | 'Code128' | 'EAN13' = 'QRCode',
): Promise<Buffer> {
  const { svg } = await writeBarcode(code, { format });
  return sharp(Buffer.from(svg), { density: 600 })
    .flatten({ background: '#fff' })
    .extend({ top: 16, bottom: 16, left: 16, right: 16, background: '#fff' })
    .png()
    .toBuffer();
}
