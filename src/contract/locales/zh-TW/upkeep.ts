import type { upkeep as english } from '../en/upkeep';
import type { Translation } from '../translation';

export const upkeep: Translation<typeof english> = {
  pin: {
    needed: '此操作需要品保 PIN 碼',
    pin: 'PIN 碼',
    confirm: '確認',
    rubOut: '刪除最後一位數字',
    cancelled: '未輸入 PIN 碼，因此沒有任何變更。',
  },
};
