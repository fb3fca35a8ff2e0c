export const models: Record<string, string> = {
  'Model "{0}" is refused: it has no {1}. Choose a whole model folder.':
    '模型「{0}」遭拒：缺少 {1}。請選擇完整的模型資料夾。',
  'Model "{0}" is refused: {1} does not match the SHA-256 in its manifest. Copy the folder again.':
    '模型「{0}」遭拒：{1} 與資訊清單中的 SHA-256 不符。請重新複製資料夾。',
  'Model "{0}" is refused: {1}. Restore its folder or choose another model.':
    '模型「{0}」遭拒：{1}。請還原其資料夾，或改選其他模型。',
  'Model "{0}" cannot serve the bench or a lot, which need a two-stage bench model of one class. Use it with "lyco grade --model" or "lyco evaluate".':
    '模型「{0}」不能用於工作台或批次；兩者需要單一類別的兩階段工作台模型。請透過「lyco grade --model」或「lyco evaluate」使用。',
  'The greenhouse model is for non-commercial use, so it is not installed. Give the folder models/greenhouse of Lyco’s source.':
    '溫室模型僅限非商業用途，因此未隨程式安裝。請指定 Lyco 原始碼中的 models/greenhouse 資料夾。',
  'Semantic and Mask R-CNN models run on the CPU only.': '語意分割與 Mask R-CNN 模型只能在 CPU 上執行。',
  'The station has no such model. Import it first.': '工作站沒有這個模型。請先匯入。',
  '{0} is damaged. Move it away, then choose the model again.': '{0} 已損毀。請將它移走，再重新選擇模型。',
};
