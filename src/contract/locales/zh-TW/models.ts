import type { models as english } from '../en/models';
import type { Translation } from '../translation';

export const models: Translation<typeof english> = {
  models: {
    title: '模型',
    text: '模型負責找出果實並描出輪廓，可改用以自己的照片微調過的模型。已儲存的果實仍保留原有輪廓。',
    name: '模型',
    licence: '授權',
    heldOut: '保留照片上的結果（微調前後）',
    state: '狀態',
    builtIn: 'Lyco 內建模型',
    exactCount: '{{photos}} 張照片中計數正確 {{before}} → {{after}}',
    maskAp: '輪廓（遮罩 AP）{{before}} → {{after}}',
    notMeasured: '未量測',
    inUse: '使用中',
    use: '使用',
    useNamed: '使用 {{name}}',
    goBack: '改回此模型',
    goBackNamed: '改回此模型：{{name}}',
    import: '匯入模型資料夾…',
    importing: '正在檢查模型…',
    imported: '模型「{{name}}」已通過檢查並匯入。',
    nowInUse: '已改用模型「{{name}}」。輪廓可能改變，請重做尺寸檢查。',
    noManifest: '該資料夾沒有 manifest.json。請選擇模型本身的資料夾。',
    chosen: '{{time}} 選用「{{name}}」。',
    chosenBy: '{{time}} 由 {{by}} 選用「{{name}}」。',
    fellBack: '所選模型無法執行，目前使用 Lyco 內建模型。',
    fixed: 'Lyco 以 --model 啟動；不加此選項重新啟動後，才能改用其他模型。',
  },
};
