/** Each key is a message as the engine words it, with {0}, {1}… in place of its values, in their order. */
export const common: Record<string, string> = {
  'Lot {0} already exists, and its variety is {1}.': '批次 {0} 已存在，品種為 {1}。',
  'A lot needs a code.': '批次需要編號。',
  'A person needs a name.': '請輸入姓名。',
  '{0} can have at most {1} characters.': '{0}最多 {1} 個字元。',
  '{0} cannot hold line breaks or control characters.': '{0}不可包含換行或控制字元。',
  'A lot code': '批次編號',
  'A name': '姓名',
  'A variety': '品種',
  'A grower': '生產者',
  'A plot': '田區',
  'A size class': '尺寸級別',
  'A specification’s name': '規格名稱',
  'There is no such {0}.': '找不到該項目（{0}）。',
  'An upload must state its length.': '上傳時必須註明長度。',
  'A frame of {0} bytes cannot be {1} × {2} pixels.': '{0} 位元組的畫面不可能是 {1} × {2} 像素。',
  'The file is {0} MB; the limit is {1} MB. Save it as a JPEG, or shrink it.':
    '檔案為 {0} MB，上限為 {1} MB。請另存為 JPEG，或縮小檔案。',
  'Save it as JPEG, PNG, TIFF or WebP.': '請另存為 JPEG、PNG、TIFF 或 WebP。',
};
