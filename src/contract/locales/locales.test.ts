import { expect, it } from 'vitest';
import { sentencesIn } from '../../../test/support/source-messages';
import { en } from './en';
import { translateMessage } from './translate-message';
import { zhTW } from './zh-TW';

/** What only the command line, a file or a log ever shows. */
const NEVER_ON_SCREEN =
  /models\/(classes|coco)|photos\/(overlay|photo-files)|server\/server|class-folders|upkeep\/findings|gpu\//;
const WORDED_IN_THE_PAGE = ['The shape forest has seen', 'The file is {0}.'];

function leaves(texts: object, path = ''): [string, string][] {
  return Object.entries(texts).flatMap(([key, value]) =>
    typeof value === 'string' ? [[path + key, value]] : leaves(value, `${path}${key}.`),
  );
}

it('has each text of the screens in Chinese, with the same values in it', () => {
  const chinese = new Map(leaves(zhTW));
  const slots = (text = '') =>
    [...new Set(text.match(/\{\{\w+\}\}/g))]
      .filter((slot) => slot !== '{{count}}')
      .sort()
      .join();
  const isEnglish = (text = '') =>
    /[a-z]{3,} [a-z]{2,}/i.test(text.replace(/\{\{\w+\}\}/g, '')) && !/\p{Script=Han}/u.test(text);
  const faulty = leaves(en).filter(
    ([key, text]) =>
      slots(text) !== slots(chinese.get(key)) || (isEnglish(chinese.get(key)) && !/Field Book/.test(text)),
  );
  expect(faulty).toEqual([]);
});

it('has each sentence of the engine that a screen can show in Chinese', () => {
  const untranslated = sentencesIn(['src/core', 'src/contract', 'src/main/engine']).filter(({ file, sentence }) => {
    const message = sentence.replace(/\{\d\}/g, '7');
    const isExempt = NEVER_ON_SCREEN.test(file) || WORDED_IN_THE_PAGE.some((start) => sentence.startsWith(start));
    return !isExempt && translateMessage(message, 'zh-TW') === message;
  });
  expect(untranslated).toEqual([]);
});

it.each([
  ['Lot $&.(1) already exists, and its variety is Pearl.', '批次 $&.(1) 已存在，品種為 Pearl。'],
  ['A lot code can have at most 100 characters.', '批次編號最多 100 個字元。'],
  ['Uneven light is corrected. Reference marks watched: 2.', '已修正光線不均。監看中的參考標記：2 個。'],
  ['Something unforeseen. And more.', 'Something unforeseen. And more.'],
])('translates %j', (message, chinese) => {
  expect([translateMessage(message, 'zh-TW'), translateMessage(message, 'en')]).toEqual([chinese, message]);
});
