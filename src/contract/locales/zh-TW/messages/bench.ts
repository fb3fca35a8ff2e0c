export const bench: Record<string, string> = {
  'These fruit are already in the lot, so they were not counted again.': '這些果實已在批次中，因此未重複計入。',
  'These fruit are in lot {0}, so they were not counted again. Move the tray if that is wrong.':
    '這些果實已在批次 {0} 中，因此未重複計入。若批次有誤，請移動整盤。',
  'Open a lot first.': '請先開啟批次。',
  'No fruit was found in the picture, so nothing was saved.': '畫面中找不到果實，因此未儲存任何資料。',
  'A better view has replaced this record. Mend that one.': '此紀錄已由較佳的畫面取代，請修正該筆紀錄。',
  'The tray is already in lot {0}.': '此盤已在批次 {0} 中。',
  'There is nothing to undo in this lot.': '此批次沒有可復原的動作。',
  'There is nothing to redo in this lot.': '此批次沒有可重做的動作。',
  'Fruit {0} is no longer where it was. Turn each fruit over in its place.':
    '第 {0} 顆果實已不在原位。請將每顆果實原地翻面。',
  'This lot has no tray to turn over yet.': '此批次還沒有可翻面的果盤。',
  'The last tray already has both its sides.': '上一盤已有兩面的資料。',
  'The last tray had {0} fruit. Show the same ones, to the same camera, turned over in their places.':
    '上一盤有 {0} 顆果實。請將同一批果實原地翻面，置於同一台相機下。',
  'This picture is already in the lot, as {0}, so it was not counted again.':
    '此照片已在批次中（{0}），因此未重複計入。',
  'Simulated and real fruit cannot share a lot. Choose another lot.':
    '模擬與真實的果實不能放在同一批次。請選擇其他批次。',
  'No fruit could be outlined there. Point at the middle of the fruit.': '無法在該處描出果實輪廓。請指向果實的中央。',
  'The picture has no colour. Check the light, and use a colour camera.': '畫面沒有色彩。請檢查光線，並使用彩色相機。',
  'The camera has stopped sending pictures.': '相機已停止傳送畫面。',
  'Nothing of this picture was saved in {0}': '此照片完全未存入 {0}',
  'The second side was not saved in {0}': '另一面未存入 {0}',
};
