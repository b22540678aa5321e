import type { Clause, Grammar, Mood } from '../../grammar.js';
import { anyOf, firstMatch, type Pattern, pattern } from '../../patterns.js';
import { chain, type Link } from '../verb-last.js';

/** Every syllable that ends in this consonant, given by its place in the Unicode order of finals. */
function endingIn(final: number, except = ''): string {
  const syllables = Array.from({ length: 19 * 21 }, (_, index) => String.fromCharCode(0xac00 + index * 28 + final));
  return `[${syllables.filter((syllable) => !except.includes(syllable)).join('')}]`;
}
const [N, L] = [endingIn(4), endingIn(8)];
const PAST = endingIn(20, '있겠셨');
const END = '[^가-힣Ⓐ-Ⓩ]*$';

/** "And", "and then", "or": the verb after them says who acts. */
const SEQUENCE = anyOf`
  (?<!라|다|참|광|경|재|최|신|그리)고(?:서| 나서)?(?! (?:싶|있|계|나[서면])), [어아여해와워려쳐꿔셔켜가봐줘빼써내러]서, 시어, 며, 거나
  ${N}(?<!면) (?:뒤|다음|후)(?:에는?|엔)?, (?<= )후에?`;
/** "Because", "but", "if": the clause stands by itself. */
const BREAK = anyOf`
  [는은인한던건텐]데요?, 니까, [으하보테이되오]니, 지만, 으나, 므로, 더니, 길래, 때문에, 라서, 돼서, (?<=[가-힣])라(?=,), (?<=[는기] )대신, 덕분에, 없이
  (?<!화|측|장|반|[나저]라)면(?! ?(?:돼|됩|되|된|될|좋|끝|감사|고맙|안 [돼됩되]|ok|충분))`;
const CUT = pattern`(?:${SEQUENCE}|${BREAK})(?:,? |,)|[,;:()—→]+ ?| - `;
const ENDS_IN_SEQUENCE = pattern`${SEQUENCE}${END}`;
const ENDS_IN_BREAK = pattern`${BREAK}${END}`;

const NEGATED = pattern`${anyOf`
  (?<!잊|까)지[는도]? ?(?:마(?:세|시|십|셔|라|요|${END}| )|말(?:고|아|라|것|기|자)), 지 ?않(?:으셔도|아도|으시는|는 게|으시길|도록)
  필요(?:[는가도]|까지는)? ?(?:\S+ )?없, 불필요, 금지(?:입|예|야|${END}), (?:[ⒸⒺⒻⓉ]|명령어?|수정|편집|입력|실행|설치|필요|것|일|거|손)\S? ?없이${END}
  (?<![가-힣])안 ?\S+(?: \S+)?[셔어아해여워쳐꿔려]도 ?(?:돼|됩|되|된|괜찮), 면 ?안 ?[돼됩되된], ${L} (?:일|것|건|거|게|작업)[은이도는]? ?(?:\S+ )?없
  필요하지 ?않, (?:추천|권장|권하)\S* ?않, [는기] 대신${END}, (?:게|것이) 아니`}`;
const REPORTED = pattern`${anyOf`
  (?:[하으치우꾸리주보쓰]라|달라|열라|[한된는했]다)(?:고|며|는|던) ?(?!\S*(?:하세요|주세요))
  (?:달|[하으치우꾸리])(?:래요?|랍니다|라네요?|라더\S*)${END}, [한된는]대요?${END}, (?:적혀|쓰여|나와) ?있(?:어요|습니다|네요)?.*라고`}`;
const THROUGH_SOMEONE = pattern`
  (?<![저제나내])(?:에게|한테|(?<!함)께|(?:팀|업체|센터)에) .*(?:부탁|요청|문의|의뢰|달라고 말씀|달라고 )(?:해 ?[보주]|하[세시]|드려 ?보)
  |달라고 (?:\S+ )?(?:부탁|요청|전해|전달)\S* ?\S*(?:세요|줘|봐)|(?<![저제나](?:한테|에게|게) .*)[ⒸⒺⒻ].*달라고 하세요`;
const ASKED = pattern`${anyOf`
  (?:세요|세용|셔요|[주하]이소|시오|도록 ?(?:해|하자)|[하치우꾸]렴|거라|십시요|십쇼|시고요|시구요|시죠|시지요|시길|시기|주삼|[하치꾸보으주우]셈|[하치꾸보]삼|주쇼|줘요?|줘라|줄려\?|주겠니|주련|볼텨\
    |주라|줄래요?|[볼할]래\?\
    |(?<!여쭤 ?)봐요?|봐라|보렴|주렴|바람|요망|plz|pls|please|플리즈|좀)${END}
  시겠(?:어요|습니까|나요), 실(?:래요|까요), 바[랍라](?:니다|요|며|겠), 부탁(?!하신|한|받|하셨), (?:추천|권장|권고|권유) ?(?:해|합|드|함\
    |(?![)）])${END}), 권[해합하], 셔야
  셔도(?! ?안), 시면, 시는 ?(?:게|것|걸|편|방법|건), 실 ?수[도는]? ?있(?!게|도록), [주하]심 ?[돼됩되], 실 ?필요가 ?있, 실 ?차례, 요청 ?드[립려], (?:주면|줘야)
  줄 ?수 ?있\S*\?
  (?<![가-힣])(?:[네니너]가|[네니] 손으로|[네니] 쪽에서) (?!.*${PAST}|(?:\S+ )?\S*${N}(?<![한번면만은]) ), 잊지 ?(?:마|말(?! 것)), 는 ?[게건] ?어[때떨떠], (?:봅시다|합시다)${END}`}`;
const PROMISED = pattern`${anyOf`
  ${L}[게께]요?${END}, (?<!좋|되|시|셔야|줘야|낫)겠(?:습니|어|다|음), (?<![실떨])(?<=${L})까요?${END}, 려고 ?(?:해|합|하), 려 ?합니, 예정, 계획이
  는 ?중, 중(?:이|입|${END}), 고 ?있(?!다면|으시?면), (?<!부탁|추천|요청|권장|권해|권유|안내|부탁 |추천 |요청 |권해 )드[릴리려립렸], 줄 ?수도? ?있[^?]*$
  [할볼둘을릴] ?(?:거예요|겁니다|거야|테니|건데|생각), [어아해여려쳐꿔봐]도 ?(?:될까|되면|괜찮으시?면|되나|될지|되겠|괜찮을까|괜찮(?:으|겠)|(?:돼요?|됨|되죠|괜찮아요?)\?)`}`;
const DONE = pattern`
  ${PAST}(?!는지)(?:[어습다음고지는으네더거죠길기]\S*)(?: \S{1,3})?${END}|(?:완료|성공|실패|통과|(?<!가능|필요)[함됨봄둠]|정상)${END}|(?:보니|더니|결과)${END}`;
const NEEDED = pattern`${anyOf`
  (?<!그래)야만? ?(?:해(?!당)|합|하|돼|됩|되|된|한|할|함), [해돼쳐려어꿔]야 \S+${END}, 필요(?:해|합|하(?!면)|함|할|가 있|${END}), 면 ?(?:돼|됩|되|된|될(?! 걸 )|끝|좋|ok|충분)
  는 ?(?:게|것이|편이|것도) ?(?:\S+ )?(?:좋|낫|나아|나을|빠[르를릅]|빨라|안전|확실|편[해하할합]|방법|쉬[워울]|쉽|최선|답), [어아해여려쳐꿔]도 ?(?:돼|됩|되|괜찮)
  (?:[할꿀칠을릴볼]) ?수도? ?있(?!게|도록), 가능(?:해|합|하(?!지만)|함|${END}), 요청(?![)）])${END}, 는 ?방법[도이] ?있
  (?:실행하|재시작하|돌리|치|입력하|수정하|바꾸|고치|추가하|넣으|적으|지우|돌려 ?보|쳐 ?보|해 ?보|[ⒸⒺ] ?하)면${END}`}`;
const ORDERED = pattern`
  (?:(?:실행|입력|수정|추가|저장|변경|삭제|편집|설정|교체|복붙|작성|확인|설치|시작)(?:해|해라|하자|할 것)|쳐|넣어|바꿔|열어|돌려|지워|적어|끼워|붙여|채워|써|켜|빼|둬|놔|고고|ㄱㄱ|복붙
  |말 것|꽂아|박아|늘려|줄여|고쳐|버려|놓아)라?${END}|ㄱㄱ`;
const STATED = pattern`(?:[이예에]요|(?<![붙높]|[을를로] 줄)입니다|이야|거야|이래요?|이랍니다|[있없같많좋않]\S*|돼요?|됩니다|된다|[네군]요?|거든요?|죠|[져와나려]요|[집옵납립]니다|더라\S*)${END}`;
const NEUTRAL = pattern`(?:[어아해여워쳐꿔려켜]요|니다|${N}다)${END}`;

const MOODS: readonly (readonly [Pattern, Mood])[] = [
  [NEGATED, 'negated'],
  [THROUGH_SOMEONE, 'request'],
  [REPORTED, 'reported'],
  [pattern`(?:싶으|필요하|원하|궁금하)시?(?:다)?면${END}`, 'statement'],
  [pattern`[ⒸⒺ].*(?:뭐|어떻게|무엇|몇).*(?:나오|나와|뜨|떠)\S*(?:\?| 궁금)`, 'request'],
  [pattern`(?<![이그])[것거일](?:만 남았|뿐)\S*${END}|[ⒸⒺ] ?한 ?[방번줄]이면`, 'need'],
  [pattern`셨(?!으면)\S*${END}|(?:덕분에|감사\S*|고마\S*|고맙\S*)${END}(?<!면 \S+${END})`, 'statement'],
  [pattern`(?:셨으면|줬으면|시면) ?(?:좋|감사|고맙|해요|합니다|하는)`, 'request'],
  [pattern`(?:야|면) ?(?:\S+ )?(?:할|될|좋을) ?(?:거예요|겁니다|거야)`, 'need'],
  [pattern`(?:세요|십시오|(?<!해 ?)줘|실 ?수 ?있[을나으겠]\S*|바랍니다)${END}`, 'request'],
  [PROMISED, 'agent'],
  [ASKED, 'request'],
  [pattern`(?:(?<!하)였|됐|[되있없이]었|졌|났|같았|남았)\S*${END}`, 'statement'],
  [pattern`(?:야|면) ?[됨함]${END}`, 'need'],
  [DONE, 'agent'],
  [NEEDED, 'need'],
  [ORDERED, 'imperative'],
  [pattern`(?:[돌열]립니다|돌려요)${END}`, 'plain'],
  [STATED, 'statement'],
  [NEUTRAL, 'plain'],
];

// 제가 in "제가 보내 드린 명령" is the subject of the inner clause only.
const AGENT_SUBJECT = pattern`
  (?<![가-힣])(?:제가|내가|저희가|저는|나는|난|제 쪽에서|이쪽에서) (?!(?:\S+ ){0,2}(?:드린|보낸|준|만든|적은|둔|말한|안내한|놓은) )`;
const WHAT_HAPPENS = pattern`${PAST}(?:어요?|습니다|음)${END}|^(?:경고|오류|에러|충돌)[가이]|^\S+[가이] (?:자동으로|알아서) `;
const WARNS = pattern`(?:위험|곤란)(?:해|합|하)\S*${END}`;
const NOW_POSSIBLE = pattern`^(?:이제|앞으로|\S+부터)`;
const HONORIFIC_LINK = pattern`(?:시고|시어|시거나|시며|셔서|(?<![갱수발회송통])신 (?:뒤|다음|후)\S*)${END}`;
const FINISHED_LINK = pattern`${endingIn(20, '겠')}(?:고|으며|어서)${END}|(?:없|않아|같아|많아|라)(?:어?서|고|으며)${END}|(?:말고\
  |마시고)${END}`;

function linkOf(text: string): Link {
  const agentActs = AGENT_SUBJECT.test(text);
  if (ENDS_IN_SEQUENCE.test(text) && !FINISHED_LINK.test(text)) {
    const standsAlone = /(?:셔도|셔야|시면|도) ?(?:되|하|괜찮)고\W*$|수도? ?있고\W*$|필요\S* ?없/.test(text);
    const mood = standsAlone ? firstMatch(MOODS, text) : undefined;
    return { text, mood, agentActs: agentActs && !HONORIFIC_LINK.test(text), verbless: false };
  }
  const isClause = ENDS_IN_BREAK.test(text) || FINISHED_LINK.test(text);
  const mood = firstMatch(MOODS, text) ?? (isClause ? 'statement' : undefined);
  return { text, mood, agentActs, verbless: mood === undefined, aside: mood === 'statement' && /면,? ?$/.test(text) };
}

function clauses(skeleton: string): Clause[] {
  const links = CUT.replace(skeleton, '$&\n').split('\n').map(linkOf);
  // "만들고 (나머지는 해 뒀어요) 넣으세요": a remark in brackets speaks for itself alone.
  for (const [index, link] of links.entries())
    if (link.mood === 'agent' && /\)\W*$/.test(link.text) && links[index - 1]?.text.endsWith('(')) link.aside = true;
  const found = chain(links);
  // "실행하시고 결과를 주시면 제가 볼게요": an honorific verb is never the agent's own.
  for (const clause of found) {
    const isOpen = clause.mood === 'agent' || clause.mood === 'plain' || clause.mood === 'need';
    if (isOpen && HONORIFIC_LINK.test(clause.text))
      clause.mood = /셔서\W*$/.test(clause.text) ? 'statement' : 'request';
  }
  // "고쳐서 이제 받으실 수 있어요": the first verb is the cause, and already done.
  for (const [index, clause] of found.entries()) {
    if (/[^셔]서,? $/.test(clause.text) && NOW_POSSIBLE.test(found[index + 1]?.text ?? '')) clause.mood = 'statement';
  }
  // "Ⓒ 하면 충돌이 나서 고쳤어요" tells what happened, where "Ⓒ 하면 고쳐져요" advises.
  for (const [index, clause] of found.entries()) {
    if (
      clause.mood === 'need' &&
      /면,? ?$/.test(clause.text) &&
      (WHAT_HAPPENS.test(found[index + 1]?.text ?? '') || WARNS.test(skeleton))
    )
      clause.mood = 'statement';
  }
  // "따라 하시면 풀리니 하지 마세요" warns of what it names.
  if (found.at(-1)?.mood === 'negated' && /면,? .*니(?:까)?,? (?:\S+ )?\S*지 ?마/.test(skeleton))
    for (const clause of found) if (/면,? $/.test(clause.text)) clause.mood = 'statement';
  if (/(?<![가-힣])[나저]라면/.test(skeleton))
    for (const clause of found) clause.mood = clause.mood === 'negated' ? 'negated' : 'need';
  return found;
}

const POINTER = /(?:[이그요저](?:거|걸|것|대로|렇게)|아래|다음|위 |위의|해당|명령|커맨드|[한두세] ?줄|그대로|직접)/;
const OTHER_OBJECT =
  /[가-힣\wⒹⓆⓈⓊⓍ](?<![았었셨했있없찮]|실행|입력|결과)(?:[을를]|라고) |[ⓈⓆ]|(?<![번터])만 (?!하)|번호|암호|비번/;

// Korean leaves out an object that is known, so a verb with none points back as well.
export const grammar: Grammar = {
  verbFirst: false,
  clauses,
  pointsElsewhere: (clause) => POINTER.test(clause) || !OTHER_OBJECT.test(clause),
};
