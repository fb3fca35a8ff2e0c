export const setup: Record<string, string> = {
  'The mat’s dots miss a flat bench by {0} mm. Flatten the mat, and do not move the camera between pictures.':
    '校正墊的圓點偏離平面 {0} mm。請將校正墊壓平，拍攝之間不要移動相機。',
  'The two points must be at least {0} pixels apart.': '兩點至少須相距 {0} 像素。',
  'Set the scale with the mat or a ruler first.': '請先用校正墊或直尺設定比例尺。',
  'Leave only the ball on the bench.': '工作台上請只留下校正球。',
  'No ball was found. Use a matt red or orange one.': '找不到校正球。請使用霧面的紅色或橙色球。',
  'The mat has not been laid that far out. Add a view of it there.':
    '校正墊尚未涵蓋該處。請將校正墊放到那裡，再加入一個畫面。',
  'Set the scale and the camera’s height first.': '請先設定比例尺與相機高度。',
  'No camera height makes this ball {0} mm across. Check its size, and the scale.':
    '沒有任何相機高度能使此球的直徑為 {0} mm。請檢查球的尺寸與比例尺。',
  'The mat is too level to show the camera’s height. Fix it to a board and raise one edge by about 20°.':
    '校正墊太平，無法求出相機高度。請將它固定在板子上，並將一邊抬高約 20°。',
  'A reference mark is covered, or the camera has moved. Uncover it, or start again from the scale.':
    '參考標記被遮住，或相機已移動。請露出標記，或從比例尺重新開始。',
  'Put the ball in the centre of the picture, or well into a corner.': '請將球放在畫面中央，或靠近角落處。',
  'The {0} is overexposed. Lower the exposure or the light.': '{0}過度曝光。請降低曝光或調暗燈光。',
  'card’s {0} patch': '色卡的 {0} 色塊',
  'grey patch': '灰色色塊',
  'The card’s {0} patch is uneven: it is partly covered, or has glare on it.':
    '色卡的 {0} 色塊不均勻：部分被遮住或有反光。',
  'The colour card was not found. Uncover all of it, or point out its four corner patches.':
    '找不到色卡。請露出整張色卡，或指出四個角落的色塊。',
  'The card’s colours do not fit: {0}. Part of it is covered, shaded or has glare on it.':
    '色卡的顏色無法擬合：{0}。色卡部分被遮住、有陰影或有反光。',
  '{0} is off by ΔE00 {1}': '{0} 色塊的 ΔE00 偏差 {1}',
  'That spot is too dark or too coloured to be a grey patch.': '該處太暗或顏色太重，不是灰色色塊。',
  'The bench is overexposed. Lower the exposure, or use a darker surface.':
    '工作台過度曝光。請降低曝光，或改用較暗的檯面。',
  'The bench is too dark to show the light. Cover it with grey card for this step.':
    '檯面太暗，看不出光線分布。此步驟請鋪上灰卡紙。',
  'The bench is not plain. Clear it, so that one even surface fills the picture.':
    '檯面不夠單純。請清空，讓均勻的表面佔滿畫面。',
  'The dotted mat is still on the bench. Take it away for this step.': '校正墊還在檯面上。此步驟請先移開。',
  'The mat was not found. Lay it flat and in focus, with at least a third of its dots in view.':
    '找不到校正墊。請放平並對焦，讓至少三分之一的圓點在畫面內。',
  '{0} must be a number from {1} to {2}.': '{0}必須是 {1} 到 {2} 之間的數字。',
  'The ball’s diameter in millimetres': '球的直徑（mm）',
  'The printed bar’s length in millimetres': '列印線段的長度（mm）',
  'The length in millimetres': '長度（mm）',
  'The camera’s height in millimetres': '相機高度（mm）',
  'Camera "{0}" has no calibration.': '相機「{0}」尚未校正。',
  'Camera "{0}" is calibrated for {1}, but this picture is {2}.': '相機「{0}」是以 {1} 校正的，但此畫面為 {2}。',
  'Scale from the scan’s resolution.': '比例尺取自掃描解析度。',
  'Scale from a ruler. Tilt and lens distortion are not corrected.': '比例尺取自直尺。未修正傾斜與鏡頭變形。',
  'Scale from the mat, to {0} mm, over {1}% of the way to the corners.{2}':
    '比例尺取自校正墊，誤差 {0} mm，涵蓋到角落距離的 {1}%。{2}',
  'Add the mat in the corners to measure there.': '若要在角落量測，請在角落加入校正墊的畫面。',
  'A scan needs no height.': '掃描不需要高度。',
  'No camera height, so sizes are not measured.': '沒有相機高度，因此不量測尺寸。',
  'Reference marks watched: {0}.': '監看中的參考標記：{0} 個。',
  'With no reference marks, a moved camera or changed light goes unnoticed.':
    '沒有參考標記，因此無法察覺相機移動或光線改變。',
  'White balance only: colour is uncalibrated.': '僅有白平衡：色彩未校正。',
  'Colour is uncalibrated.': '色彩未校正。',
  'No scale.': '無比例尺。',
  'Camera {0} mm above the bench.': '相機位於檯面上方 {0} mm。',
  'Uneven light is corrected.': '已修正光線不均。',
  'Uneven light is not corrected.': '未修正光線不均。',
  'Colour from the card: leave-one-out ΔE00 {0}, worst {1}.': '色彩取自色卡：留一法 ΔE00 {0}，最差 {1}。',
  '{0} in the {1}: {2} mm read as {3} mm.': '{1}{0}：{2} mm 讀為 {3} mm。',
  Passed: '通過',
  Failed: '未通過',
  centre: '中央',
  corner: '角落',
  'Give sizes as numbers of millimetres.': '尺寸請以 mm 為單位輸入數字。',
  'Give each tolerance as a percentage.': '各容許值請以百分比輸入。',
  'A specification needs a name.': '規格需要名稱。',
  'The ripe and unripe fruit are too alike in colour to tell apart.': '成熟與未熟果實的顏色太接近，無法區分。',
  'Each size class needs a name.': '每個尺寸級別都需要名稱。',
  'Size classes must rise.': '尺寸級別必須由小到大。',
  'Two size classes have the same name.': '有兩個尺寸級別的名稱相同。',
  'Give the sample size as a whole number.': '樣本數請輸入整數。',
  'The smallest diameter must be under the largest.': '最小果徑必須小於最大果徑。',
  'USDA colour classes are only for varieties that ripen red.': 'USDA 顏色級別僅適用於成熟後為紅色的品種。',
  'A specification needs a variety.': '規格需要指定品種。',
  'A colour is learnt from at least {0} whole fruit, and that lot has {1}.':
    '學習顏色至少需要 {0} 顆整果，該批次只有 {1} 顆。',
  'The blossom end of this fruit was not measured, so it cannot take a note.':
    '此果實的果頂未經量測，因此無法給定級別。',
  'Each note needs at least {0} labelled fruit, but {1}.': '每個級別至少需要 {0} 顆已標註的果實，但{1}。',
  'note {0} ({1}) has {2}, {3}': '級別 {0} 有 {2} 顆，{3}',
  'note {0} ({1}) has {2}': '級別 {0} 有 {2} 顆',
  'Label fruit in at least two lots, so that one can test what the other taught.':
    '請至少標註兩個批次的果實，才能用一批檢驗另一批所學。',
  'The forest in use has learnt from all of these lots. Label a new lot, to compare the two fairly.':
    '使用中的森林已學過所有這些批次。請標註新的批次，才能公平比較。',
};
