export const upkeep: Record<string, string> = {
  'This needs the PIN of a QA person.': '此操作需要品保人員的 PIN 碼。',
  'A PIN is 4 to 12 digits.': 'PIN 碼須為 4 至 12 位數字。',
  'That is not the PIN of {0}.': '這不是 {0} 的 PIN 碼。',
  'Too many wrong PINs. Try again in {0} seconds.': 'PIN 碼錯誤次數過多，請於 {0} 秒後再試。',
  '{0} has no PIN. A QA person who has one can set it in Settings.':
    '{0} 沒有 PIN 碼。已有 PIN 碼的品保人員可在「設定」中代為設定。',
  'Someone has asked to reset every QA PIN. Entering any QA PIN cancels that.':
    '有人申請重設所有品保 PIN 碼。輸入任何品保 PIN 碼即可取消。',

  'A browser cannot choose a folder. Use Lyco’s own window, or the command line.':
    '瀏覽器無法選擇資料夾。請使用 Lyco 的視窗或命令列。',
  'The PDF could not be made: {0}.': '無法產生 PDF：{0}。',
  'A PDF needs Lyco’s own window or an installed Chromium, Chrome or Edge, and none was found. Install one, or name it in LYCO_CHROMIUM.':
    '產生 PDF 需要 Lyco 的視窗，或已安裝的 Chromium、Chrome 或 Edge，但都找不到。請安裝其中之一，或以 LYCO_CHROMIUM 指定。',
  'Node.js could not be started: {0}': '無法啟動 Node.js：{0}',
  'The engine stops as soon as it starts ({0}).': '引擎一啟動就停止（{0}）。',

  '{0}. The database is damaged. "lyco backup restore" goes back to the last backup, and keeps the damaged file.':
    '{0}。資料庫已損毀。「lyco backup restore」會還原最近的備份，並保留損毀的檔案。',
  '{0}. The disk is full. Free some space on it, then try again.': '{0}。磁碟已滿。請釋出空間後再試一次。',
  '{0}. The folder is read-only, or belongs to another user. Make it writable, or copy it to a place that is.':
    '{0}。資料夾為唯讀，或屬於其他使用者。請設為可寫入，或複製到可寫入的位置。',
  '{0}. Another program is writing to the database. Try again when it has finished.':
    '{0}。其他程式正在寫入資料庫。請等它完成後再試一次。',
  'That could not be done': '無法完成此操作',
  'Cannot open {0}lyco.db': '無法開啟 {0}lyco.db',
  'Nothing of this picture was saved in {0}': '此畫面完全沒有存入 {0}',
  'The second side was not saved in {0}': '第二面沒有存入 {0}',
  '{0} is missing or empty, though there are photos beside it': '{0} 遺失或為空檔，但旁邊仍有照片',
  'The database was not updated, because it could not be backed up first': '因為無法先備份，所以沒有更新資料庫',
  '{0} was written by a newer Lyco: it has format {1}, and this Lyco reads up to {2}. Update Lyco to open it.':
    '{0} 由較新的 Lyco 寫入：其格式為 {1}，而此版 Lyco 最多可讀取 {2}。請更新 Lyco 後再開啟。',
  'Only {0} MB are free on the disk that holds the data. Free some space before it is full.':
    '存放資料的磁碟只剩 {0} MB。請在磁碟滿之前釋出空間。',
  'The clock is behind a tray that was saved at {0}. Trays keep their order, but their times may be wrong. Check the date and time.':
    '系統時鐘比 {0} 儲存的一盤果實還早。各盤的順序不受影響，但時間可能有誤。請檢查日期與時間。',

  'The GPU has failed, so the CPU has taken over. Nothing was lost. Restart Lyco to try the GPU again.':
    'GPU 發生故障，已改由 CPU 執行，資料沒有遺失。重新啟動 Lyco 可再次嘗試使用 GPU。',
  'CUDA cannot be used: {0}. "lyco doctor" says how to mend it.': '無法使用 CUDA：{0}。「lyco doctor」會說明如何修復。',
  'CPU ({0}: {1})': 'CPU（{0}：{1}）',
  'no NVIDIA driver is installed': '未安裝 NVIDIA 驅動程式',
  'its libraries are not installed': '未安裝其程式庫',
  'it failed while grading ({0})': '分級時發生故障（{0}）',
  'the engine crashed, so it is left off until Lyco is next started': '引擎曾經當機，因此停用至下次啟動 Lyco',

  'The file is empty. Copy it again from its source.': '檔案是空的。請從來源重新複製。',
  'The photo is damaged or incomplete ({0}). Copy it again from its source.':
    '照片已損毀或不完整（{0}）。請從來源重新複製。',
  '{0} Save it as JPEG, PNG, TIFF or WebP.': '{0}請另存為 JPEG、PNG、TIFF 或 WebP。',
  'The file is not a photo in a format that Lyco reads.': '此檔案不是 Lyco 能讀取的照片格式。',
  'Lyco does not read a camera’s raw files.': 'Lyco 無法讀取相機的 RAW 檔。',
  'The photo is CMYK with no colour profile, so its colours are unknown. Save it as RGB.':
    '照片為 CMYK 且沒有色彩描述檔，因此無法得知其顏色。請另存為 RGB。',
  'The photo does not have 8 or 16 bits a channel, so its colours are unknown. Save it with either.':
    '照片的每個色版不是 8 或 16 位元，因此無法得知其顏色。請以其中一種另存。',
  'Lyco does not read {0} files.': 'Lyco 無法讀取 {0} 檔案。',
  'The photo is {0} × {1}; the limit is {2} megapixels. Shrink it.':
    '照片為 {0} × {1}，上限為 {2} 百萬像素。請縮小照片。',
  'The photo is {0} × {1}, which is too small to show a fruit.': '照片為 {0} × {1}，太小而無法呈現果實。',
  'The photo has no colour, so fruit cannot be graded. Use a colour photo.':
    '照片沒有色彩，因此無法分級。請使用彩色照片。',
};
