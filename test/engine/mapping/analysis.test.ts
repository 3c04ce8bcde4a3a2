import { describe, expect, test } from 'vitest';
import { Analysis } from '../../../engine/mapping/analysis/analysis.ts';
import { analyzeRequest } from '../../../engine/mapping/analysis/analyze-request.ts';

const builtIn = new Analysis(undefined);
const analyze = (body) => analyzeRequest(body, builtIn, () => undefined).tokens;
const terms = (body) =>
  analyze(body)
    .map(({ token }) => token)
    .join('|');
const positions = (body) =>
  analyze(body)
    .map(
      ({ token, position, positionLength }) =>
        `${token}@${position}${positionLength ? `+${positionLength}` : ''}`,
    )
    .join(' ');
const originals = (body) =>
  analyze(body).map((token) => body.text.slice(token.start_offset, token.end_offset));

describe('analyzers and tokenizers', () => {
  test.each([
    [
      'standard',
      'GET /a/b.html?x=1 10.0.0.1 foo_bar 3,000.5 U.S.A. __',
      'get|a|b.html|x|1|10.0.0.1|foo_bar|3,000.5|u.s.a',
    ],
    ['standard', '東京に行くコーヒー 한국어 ภาษาไทย 👍🏽🇯🇵', '東|京|に|行|く|コーヒー|한국어|ภาษาไทย|👍🏽|🇯🇵'],
    ['standard', 'İstanbul ΟΔΟΣ', 'istanbul|οδοσ'],
    ['standard', 'a★b♪', 'a|★|b|♪'],
    ['simple', "2 Dog's", 'dog|s'],
    ['whitespace', 'A-b\u00a0c\td', 'A-b\u00a0c|d'],
    ['keyword', 'A b', 'A b'],
    ['stop', 'The fox', 'fox'],
    ['english', "The dog's ponies are running", 'dog|poni|run'],
    ['cjk', 'ﾆｺﾗﾎﾞ企画 ＡＢ 本', 'ニコ|コラ|ラボ|ボ企|企画|ab|本'],
    ['pattern', 'A-b_c', 'a|b_c'],
    ['fingerprint', 'b É a b', 'a b e'],
    ['kuromoji', '東京の天気', '東京|天気'],
    ['ik_smart', '我们喜欢北京', '我们|喜欢|北京'],
  ])('%s cuts %s', (analyzer, text, expected) => expect(terms({ analyzer, text })).toBe(expected));

  test.each([
    [{ type: 'standard', max_token_length: 3 }, 'abcdefg', 'abc|def|g'],
    ['uax_url_email', 'to x@y.com, see http://ex.com/a?b=1 now', 'to|x@y.com|see|http://ex.com/a?b=1|now'],
    [{ type: 'ngram', min_gram: 2, max_gram: 3, token_chars: ['letter'] }, 'abc 1 𠮷野', 'ab|abc|bc|𠮷野'],
    [{ type: 'edge_ngram', max_gram: '3' }, 'a bc', 'a|a |a b'],
    ['path_hierarchy', '/a/b', '/a|/a/b'],
    [{ type: 'path_hierarchy', delimiter: '.', reverse: true }, 'a.b.c', 'a.b.c|b.c|c'],
    [{ type: 'char_group', tokenize_on_chars: ['whitespace', '-', '\\n'] }, 'a-b c.d', 'a|b|c.d'],
    [{ type: 'pattern', pattern: '"(\\w+)"', group: 1 }, '"a" b "c"', 'a|c'],
  ])('the tokenizer %j cuts %s', (tokenizer, text, expected) =>
    expect(terms({ tokenizer, text })).toBe(expected),
  );
});

describe('token filters', () => {
  const rules = ['ny, new york', 'i pod => ipod'];

  test.each([
    ['stop', 'the fox is red', 'fox@1 red@3'],
    ['word_delimiter_graph', "PowerShot-500 Neil's x", 'Power@0 Shot@1 500@2 Neil@3 x@4'],
    [{ type: 'word_delimiter_graph', catenate_words: true }, 'wi-fi x', 'wifi@0+2 wi@0 fi@1 x@2'],
    ['unique', 'a b a c', 'a@0 b@1 c@2'],
    ['porter_stem', 'Running ponies', 'Run@0 poni@1'],
    [{ type: 'stemmer', language: 'german' }, 'katzen', 'katz@0'],
    [{ type: 'asciifolding', preserve_original: true }, 'Ærø x', 'AEro@0 Ærø@0 x@1'],
    [{ type: 'edge_ngram', max_gram: 2 }, 'abc d', 'a@0 ab@0 d@1'],
    [{ type: 'shingle', token_separator: '_' }, 'a b', 'a@0 a_b@0+2 b@1'],
    [{ type: 'synonym', synonyms: rules }, 'ny city i pod x', 'ny@0 new@0 city@1 york@1 ipod@2 x@3'],
    [{ type: 'synonym_graph', synonyms: rules }, 'ny city i pod x', 'new@0 ny@0+2 york@1 city@2 ipod@3 x@4'],
  ])('%j filters %s', (filter, text, expected) => {
    expect(positions({ tokenizer: 'whitespace', filter: [filter], text })).toBe(expected);
  });
});

describe('char filters keep offsets in the original text', () => {
  test.each([
    [
      'html_strip',
      '<p>caf&eacute; <i>x</i>y</p><script>a<b</script>z',
      'café|xy|z',
      ['caf&eacute;', 'x</i>y', 'z'],
    ],
    [{ type: 'mapping', mappings: [':) => happy', 'ph=>f'] }, ':) phone', 'happy|fone', [':)', 'phone']],
    [{ type: 'pattern_replace', pattern: '(\\d)-', replacement: '$1' }, '1-2-3 x', '123|x', ['1-2-3', 'x']],
    ['icu_normalizer', '① ㌦ ｶﾞｽ Straße', '1|ドル|ガス|strasse', ['①', '㌦', 'ｶﾞｽ', 'Straße']],
  ])('%j', (filter, text, expected, sources) => {
    const body = { tokenizer: 'whitespace', char_filter: [filter], text };
    expect(terms(body)).toBe(expected);
    expect(originals(body)).toEqual(sources);
  });
});

describe('settings', () => {
  const analysis = new Analysis({
    filter: { same: { type: 'synonym', synonyms: ['TV => Television'] } },
    analyzer: { default: { tokenizer: 'standard', filter: ['lowercase', 'same', 'porter_stem'] } },
    normalizer: { plain: { filter: ['lowercase', 'asciifolding'] } },
  });

  test('synonym rules pass through the filters before them', () => {
    expect(analysis.analyzer('default').analyze('Tv')).toMatchObject([{ term: 'televis', start: 0, end: 2 }]);
  });

  test('normalizing folds a term but does not cut or stem it', () => {
    expect(analysis.analyzer('default').normalize('Running Dogs')).toBe('running dogs');
    expect(analysis.normalizer('plain')('Crème Brûlée')).toBe('creme brulee');
  });

  test.each([
    [
      { tokenizer: { t: { type: 'ngram', min_grams: 1 } } },
      '[analysis.tokenizer.t] unknown option [min_grams]',
    ],
    [{ filter: { f: { type: 'lowercase', loud: true } } }, 'unknown option [loud]'],
    [{ filter: { f: { type: 'stop', stopwords_path: 'a.txt' } } }, 'names a file'],
    [{ analyzer: { a: { tokenizer: 'standard', filter: ['lowercas'] } } }, 'did you mean [lowercase]'],
    [{ analyzer: { a: { filter: ['lowercase'] } } }, 'analysis.analyzer.a.tokenizer'],
    [{ normalizer: { n: { filter: ['stop'] } } }, 'a normalizer may not use'],
  ])('%j is refused', (settings, reason) => expect(() => new Analysis(settings)).toThrow(reason));

  test('names that objects inherit are unknown', () => {
    expect(() => builtIn.analyzer('constructor')).toThrow('unknown analyzer [constructor]');
  });
});

describe('_analyze', () => {
  test("a field's values are analysed with its analyzer, a gap apart", () => {
    const { tokens } = analyzeRequest({ field: 'title', text: ['Dogs', 'Cats'] }, builtIn, () =>
      builtIn.analyzer('english'),
    );
    expect(tokens[1]).toEqual({
      token: 'cat',
      start_offset: 5,
      end_offset: 9,
      type: '<ALPHANUM>',
      position: 101,
    });
  });

  test('explain shows each step', () => {
    const body = {
      char_filter: ['html_strip'],
      tokenizer: 'standard',
      filter: ['lowercase'],
      text: '<b>A</b>',
      explain: true,
    };
    expect(analyzeRequest(body, builtIn, () => undefined).detail).toMatchObject({
      charfilters: [{ name: 'html_strip', filtered_text: ['A'] }],
      tokenizer: { name: 'standard', tokens: [{ token: 'A' }] },
      tokenfilters: [{ name: 'lowercase', tokens: [{ token: 'a' }] }],
    });
  });

  test('too many tokens are refused', () => {
    expect(() => analyze({ text: 'a '.repeat(10_001) })).toThrow('10,000 tokens');
  });
});
