export const exchange: Record<string, string> = {
  'It was cancelled.': '已取消。',
  'The last such task has not ended. Wait for it, or cancel it.': '上一項同類工作尚未結束。請等候或取消它。',
  'There is no file {0}.': '找不到檔案 {0}。',
  'There is no folder {0}.': '找不到資料夾 {0}。',
  'There is no such backup.': '找不到這個備份。',
  'There is no such export.': '找不到這次匯出。',
  'The file is {0} MB; the limit is {1} MB. Save it as a JPEG, or shrink it.':
    '檔案有 {0} MB，上限為 {1} MB。請存成 JPEG 或縮小。',

  'There is no lot with fruit to export.': '沒有含果實的批次可供匯出。',
  'These lots have no cut halves. Export their whole fruit.': '這些批次沒有縱切半果。請匯出整果。',
  'These lots have no whole fruit. Export their cut halves, if they have any.':
    '這些批次沒有整果。若有縱切半果，請改為匯出半果。',
  'No trait has a variable’s name, and Breedbase takes no others.':
    '沒有任何性狀設定了變數名稱，而 Breedbase 只接受有名稱的性狀。',
  'Two traits cannot both be exported as {0}.': '不能有兩個性狀都匯出為 {0}。',

  'A lot list can be at most {0} MB. Split it.': '批次清單最大為 {0} MB。請分成數個檔案。',
  'A lot list can have at most {0} rows and {1} columns. Split it.': '批次清單最多 {0} 列、{1} 欄。請分成數個檔案。',
  'A workbook can hold at most {0} MB. Save the list alone, as CSV.': '活頁簿的內容最多 {0} MB。請將清單單獨存成 CSV。',
  'Lyco does not read XLS files, or workbooks with a password. Save it as XLSX or CSV.':
    'Lyco 無法讀取 XLS 檔或有密碼的活頁簿。請另存為 XLSX 或 CSV。',
  'The file is not {0} text. Choose its encoding: Excel in Taiwan saves big5.':
    '檔案不是 {0} 文字。請選擇它的編碼：台灣的 Excel 會存成 Big5。',
  'The file is not a whole XLSX workbook ({0}). Save it again as XLSX or CSV.':
    '檔案不是完整的 XLSX 活頁簿（{0}）。請重新存成 XLSX 或 CSV。',
  'The file has no rows.': '檔案沒有任何資料列。',
  'The file has no column named {0}.': '檔案沒有名為 {0} 的欄位。',
  'The file has no sheet named {0}.': '檔案沒有名為 {0} 的工作表。',
  'Several sheets hold a list: {0}. Choose one.': '有多個工作表含有清單：{0}。請選擇一個。',
  'There is no lot below the headings in row {0}.': '第 {0} 列的標題下方沒有任何批次。',
  'No heading in row {0} names the lot code. Choose its column, or head it Lot.':
    '第 {0} 列沒有批次編號的標題。請選擇欄位，或將標題改為「批次」。',
  'In row {0}, both {1} and {2} could mean the same. Choose one.':
    '第 {0} 列的「{1}」與「{2}」可能指同一件事。請選擇一個。',
  'Row {0} has two columns named {1}. Rename one.': '第 {0} 列有兩個欄位都叫「{1}」。請將其中一個改名。',
  'Row {0} has a value of over {1} characters.': '第 {0} 列有超過 {1} 個字元的內容。',
  'Row {0} has a quotation mark that is out of place or never closed.': '第 {0} 列的引號位置錯誤或沒有結束。',
  'Row {0} has more values than there are headings. Put quotation marks round a value that holds the separator.':
    '第 {0} 列的內容比標題多。含有分隔符號的內容請加上引號。',
  'Rows {0} and {1} give different details for lot {2}.': '第 {0} 列與第 {1} 列的批次 {2} 資料不同。',
  'Row {0}: {1}': '第 {0} 列：{1}',
  'Row {0}: {1} in {2} has another decimal mark than the rest.': '第 {0} 列：「{2}」的 {1} 與其他列的小數點符號不同。',
  'Row {0}: {1} in {2} is not a date, or not written like the others. Write it as 2027-01-31.':
    '第 {0} 列：「{2}」的 {1} 不是日期，或寫法與其他列不同。請寫成 2027-01-31。',
  'Row {0}: in {1}, {2} could have decimals or thousands. Choose the decimal mark.':
    '第 {0} 列：「{1}」的 {2} 可能是小數，也可能是千分位。請選擇小數的寫法。',
  'Row {0}: in {1}, {2} could have the day or the month first. Choose the order of dates.':
    '第 {0} 列：「{1}」的 {2} 可能日在前，也可能月在前。請選擇日期的順序。',
  'Row {0}: Excel has turned the id in {1} into {2}. Format the column as Text, and type it again.':
    '第 {0} 列：Excel 已將「{1}」的編號改成 {2}。請將該欄設為文字格式後重新輸入。',
  'The import stopped after {0} of {1} lots': '匯入中止，{1} 個批次中已完成 {0} 個',

  'An archive can hold at most {0} GB in {1} files. Send the lots in several.':
    '封存檔最多 {0} GB、{1} 個檔案。請分成數個封存檔。',
  'These lots are too many for one archive. Send them in several, or use a backup.':
    '批次太多，無法放進一個封存檔。請分成數個，或改用備份。',
  'The records of lot {0} are over {1} MB, which is the limit for an archive.':
    '批次 {0} 的紀錄超過封存檔的上限 {1} MB。',
  'In the archive, {0} is over its limit of {1} MB.': '封存檔中的 {0} 超過 {1} MB 的上限。',
  'This is not a whole Lyco lot archive ({0}). Copy it again from its bench.':
    '這不是完整的 Lyco 批次封存檔（{0}）。請從原工作台重新複製。',
  'This archive was written by a newer Lyco. Update Lyco to import it.':
    '此封存檔由較新版的 Lyco 產生。請更新 Lyco 後再匯入。',
  'That archive is no longer open. Choose its file again.': '該封存檔已關閉。請重新選擇檔案。',
  'The archive could not be taken in': '無法接收封存檔',

  'A backup inside the data folder would be lost with it. Choose another folder.':
    '備份若放在 Lyco 的資料夾內，會隨它一起遺失。請選擇其他資料夾。',
  'Backups cannot be written to {0}': '無法將備份寫入 {0}',
  'The backup to {0} failed': '備份到 {0} 失敗',
  'The backup folder {0} is not there. Plug its drive in, or choose another.':
    '找不到備份資料夾 {0}。請接上它的磁碟，或選擇其他資料夾。',
  'A backup needs {0} in {1}, and only {2} is free.': '備份在 {1} 需要 {0}，但只剩 {2}。',
  'The backup drive does not give back what was written to it. Use another.':
    '備份磁碟讀回的內容與寫入的不同。請改用其他磁碟。',
  'The copy of the database is not sound ({0}). Earlier backups were kept.':
    '資料庫副本有損毀（{0}）。先前的備份已保留。',
  'In the backup {0}, {1} is damaged or missing. Use an earlier backup.':
    '備份 {0} 中的 {1} 已損毀或遺失。請使用較早的備份。',
  'This backup was written by a newer Lyco. Update Lyco to restore it.':
    '此備份由較新版的 Lyco 產生。請更新 Lyco 後再還原。',
  'No backup was found in {0}. Name the folder that holds one.': '在 {0} 找不到備份。請指定存放備份的資料夾。',
  'The database is too damaged to restore over while Lyco runs. Start Lyco again.':
    '資料庫損毀嚴重，無法在 Lyco 執行時還原。請重新啟動 Lyco。',
  'Nothing was restored': '沒有還原任何內容',
  'Give the age as a whole number of days.': '請以整數輸入天數。',
  'Frames must be kept for at least {0} days.': '照片至少須保存 {0} 天。',
};
