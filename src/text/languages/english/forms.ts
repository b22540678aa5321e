// The forms by which an English clause shows who is to act.
import { anyOf, pattern } from '../../patterns.js';
import { SOURCES } from './vocabulary.js';

export const BASE_VERB = anyOf`
  (?:re-?)?(?:run|open|start|install|load|launch|try|enter|type|create|set|build|add|link|connect|authenticate|check)
  execute, invoke, issue, paste, copy(?:-paste)?, use, do, go, head, hop, jump, fire, pull, bring, pop, drop, stick
  punch, key, edit, change, update, upgrade, modify, put, replace, remove, delete, insert, append, (?:re|over)?write
  fix, correct, adjust, tweak, swap, switch, flip, toggle, bump, raise, lower, increase, decrease, reduce
  (?:un)?comment, fill, enable, disable, configure, define, specify, include, store, save, merge, turn, point, make
  ensure, place, plug, take, get, grab, strip, trim, indent, wrap, rename, amend, patch, register, revert, move
  find, search, look, scroll, locate, navigate, verify, confirm, test, clear, clean, kill, stop, reboot, bounce
  uninstall, log, sign, ssh, connect, clone, export, source, generate, apply, activate, refresh, sync, pair, give
  follow, finish, press, hit, (?:double-|right-)?click, double-check, tap, select, choose, pick, send, upload
  attach, forward
  share, tell, reply, ask, say, wait, close, keep, leave, ignore, approve, download, drag, remember, consider
  feel free, be sure, grant, allow, call, kick, spin, list, view, inspect, deploy, push, free, back up, crack, chuck
  customi[sz]e, tune, pin, declare, compile, throw, toss, slap, shove, knock, nudge, dial, whack, bung, nuke, yank
  plop, tack`;
export const ADVERB = anyOf`
  please, pls, kindly, just, simply, now, then, also, first(?:ly)?, second, next, finally, lastly, maybe, perhaps
  instead(?! of), quickly, manually, afterwards?, again, optionally, alternatively, still, only, always, definitely
  either
  ok(?:ay)?, yes, go ahead, temporarily, carefully, later, actually, already, successfully, currently, yo, hey, oh
  at some point, today, tonight, tomorrow, meanwhile, in the (?:meantime|morning), for now, this time, sometime
  ngl, tbh, btw, lol, honestly, alright, anyway, yeah, yep, sure, basically, literally, sorry`;
export const OPENING = pattern`^(?:[^\wⒶ-Ⓩ]|${ADVERB}\b|(?:before|by|after) the \w+(?= (?:do|run|open|type) )\
  |step \d+\b|\d\d?:\d\d\b)*`;

export const JOINER = new RegExp(
  String.raw`([,;()—–→]|:(?!\d)| --? |\b${anyOf`
    and, then, or, but, so(?! far), except(?= I\b), now that, because, since, if, when(?:ever)?
    once(?= (?:you|I|it|that|the|this|they|we|done)\b), after(?= (?:you|I|that|\w+ing)\b)
    before(?= (?:you|I|\w+ing)\b), unless, while, until, which(?! (?:one|file)), (?:al)?though, otherwise
    as(?= (?:I|you|it|that|soon)\b)`}\b)`,
  'i',
);
export const SUBORDINATE = /^(?:if|when|whenever|once|after|before|unless|while|until|as)$/;
export const COORDINATE = /^(?:and|or|then|,)$/;

export const I = String.raw`\b(?:I|we)`;
const ADVISE = anyOf`suggest, recommend, advise`;
export const NEGATED = pattern`${anyOf`
  ^(?:do not|don't|never|avoid|stop|rather than|instead of|without|no)\b(?! (?:forget|hesitate|worry|problem\
    |rush))(?! the gateway| it with)
  \bno (?:need|reason)\b, \bnothing (?:\w+ ){0,4}to\b, \bnot (?:necessary|needed|required)\b
  \b(?:wouldn't|don't|not) ${ADVISE}
  \byou(?:'ll|'d|'re| will| would| should| do| must)? ?(?:not|never|no longer|don't|won't|shouldn't|needn't\
    |can't|cannot|mustn't|wouldn't|didn't)\b(?! mind)
  \b(?:doesn't|don't|won't|does not|do not) (?:need|have to|require)\b
  \b(?:won't|never|not|shouldn't have) (?:\w+ )?ask`}`;
const HELPER = anyOf`someone, your (?:\w+ )?(?:son|daughter|nephew|niece|person|admin|developer|host)`;
export const ASKED = pattern`${anyOf`
  \b(?:could|can|would|will) you\b(?! like to)
  \b(?:need|want|like|ask|asking|for|have|get|trouble|bother|invite|encourage|urge|advise|requires?|needs|on\
    |up to) you to\b
  ^(?:could|can) ${HELPER}\b
  ^mind \w+ing\b, \bdo you mind\b
  \byou(?:'ll|'d| will| would| may| might| do)?(?: \w+ly| just| also| still| then| only| now| first)? (?:need\
    |have to|want(?<!\byou want(?! to))|wish to|do well to|must|should|ought|gotta|can|could|might|may\
      |better)\b(?! have (?:\w+ed|run|set|put|been|done)\b)
  \byou(?:'re| are)(?: also| always| very| of course)? (?:going to (?:need|have|want)|welcome to|free to)
  \byou've got to\b, ^you (?:just|then|simply) [ⒸⒺ], \byou(?:'d| would|'ll| will| just| then) ${BASE_VERB}\b
  \b(?:I|we)(?:'d| would)?(?: \w+)? (?:${ADVISE}|have you)\b, ^${ADVISE} \w+ing\b
  ^I(?:'d| would) (?:\w+ly |just |first )?(?:try|start (?:with|by)|go (?:with|for))\b
  \bmy (?:advice|suggestion|recommendation)\b, ^(?:how|what) about \w+ing\b, ^why (?:not|don't you)\b
  ^(?:don't forget|do not forget|don't hesitate)\b, \b(?:comes?|needs?|requires?)\b.{0,40}\bfrom you\b
  (?:\bis|'s|are) (?:on you|up to you|yours to|(?<=(?:\b(?:it|this|that|these|one|rest|part|step|bit|job)|[ⒸⒺⒻ]) ?\S+ )yours|down to you|for you)\b, \bneeds you\b, \bfalls to you\b
  \b(?:has|needs) to be you\b
  ^(?:it )?suits you\b, ^you(?:'re| are) ready\W*$, \bat your (?:convenience|leisure)\b
  ^you (?:get|have) a (?:chance|moment|minute|sec)\b, \b(?:by|for) you to\b
  ^(?:gotta|wanna|want to|care to) (?!know|see|me)\w+.*\?
  \b(?:run|done|edited|added|changed|typed|entered) by you\b, \bare you able to\b, \bany chance you\b
  ^(?:have|did) you tr(?:y|ied)\b, \b(?:left|remaining) (?:for you|on your (?:side|end))\b
  \byou(?:'ll|'d| will| would|'re| are)(?: be)? the one\b, ^what (?:does|do|did)\b.*[ⒸⒺ].*\?
  \byour (?:part|job|step|task) is\b, \bI'll need you\b, \bI need (?:the output|Ⓒ run)`}`;
// "You should see…" foretells; it asks nothing unless it names the means.
export const PERCEIVES = pattern`^you(?:'ll| can| should| will| may| might)(?: now| also)? ${anyOf`
  see, find, get, notice, expect, receive, relax, ignore
  be`}\b(?!.*\b(?:(?:with|using|via) (?:\w+ )?[ⒸⒺⓌ]|by \w+ing|run\w*|able to\
    |in Ⓣ)(?!\w))`;
export const DELEGATED = pattern`
  \b(?:me to|(?<!n't |not )let me(?! know)|have me)\b|\b(?:shall|should|can|may|could) I\b|^(?:happy|ok(?:ay)?|about
  |going|need|trying|time) to\b`;
// "Reply yes to run Ⓒ", "give me a minute to fix Ⓕ": the person only answers.
export const LETS_AGENT = pattern`
  ^(?:reply|respond|answer|say|type Ⓠ|(?:give|send|tell) me|let me know|approve|confirm)\b(?!.*\b(?:you|output|able\
    |happens)\b)[^ⒸⒺⒻⓉ]* to \w+ .*[ⒸⒺⒻ]`;
export const AGENT = pattern`
  ^${I}\b|^(?:here|this|that)(?:'s| is| are) (?:\w+ ){1,3}I\b|^(?:all|what) I\b|^my (?:plan|next step)\b|^need (?!you\
    |your|help|the output|a |an |to know)\w|^done\W*$|^(?:will
  |gonna|can) ${BASE_VERB}\b`;
export const TELLS = anyOf`
  says?, said, saying, tells?, told, telling, asks?, asked, asking, suggests?, suggested, recommends?, recommended
  instructs?, advises?, wants, claims?, urges?, tricks?, explains?, shows? how, has you`;
export const REPORTED = pattern`
  \b${SOURCES}\b.{0,60}\b${TELLS}\b|^(?!I\b|you\b).*\b(?:says|said|reads)$|^(?!I\b|we\b\
    |you\b)\S+ (?:\S+ ){0,4}${TELLS} (?:\w+ ){0,2}to\b|^according to\b
  |^(?!I\b|we\b|you\b)\S+ (?:\S+ ){0,4}(?:has|gets|walks|shows) (?:its |the )?(?:(?:reader|viewer|user|student)s?|people|you) \w`;
export const NEEDED = pattern`${anyOf`
  \b(?:needs?|ha(?:s|ve)|got) to (?:be|go)\b
  [ⓀⓌⓍ].{0,30}Ⓕ (?:\w+ )?(?:(?:needs|has|ought) to|must|should) (?!be |have |now |work)
  \b(?:must|should|can|could) (?:\w+ly |also |now )?(?:be (?:\w+ed|run|set|put|done|written)|become(?! available)|go|read\
    |contain|say|look like)\b
  \bneeds? (?:\w+ing|(?:an?|one|this|these|two) (?:\w+ )?(?:[ⒸⒺⓀ]|edit|change|line|entry)|[ⒸⒺⓀ])
  \brequires (?:running|editing|adding|a [ⒸⒺ]), \bworth (?:a \w+|\w+ing)\b
  \b(?:fix|way|step|option|solution|trick|thing|bet|workaround|route|alternative|remedy|left|remains\
    |takes)\b.{0,40}(?:\bis|'s|would be) (?:just |simply |still )?(?:to \w+|\w+ing\b|(?:a |one )?(?:\w+ )?[ⒸⒺ])
  \b(?:best|easiest|easier|better|idea|helps?|helpful|safest|safer|time|wise|sensible|prudent|advisable\
    |necessary|simplest|quickest|quicker|enough|recommended|hurt|suffices?|sense|important) to\b
  ^(?:these|this|that|it|the|your|[ⓀⓌⓍ])(?: [\w-]+){0,4} (?:go|goes|belongs?) (?:in|into|under|at the)\b
  \b(?:should|must|needs to|has to|ought to) be [ⓀⓌⓍⓆ\d], \b(?:configur|adjust|edit|tun|customi[sz])able\b
  ^(?:this|that|it) (?:needs|takes|requires) [ⒸⒺ]
  (?:[ⒸⒺ]|^\w+ing\b).{0,60}\b(?:should|will|would|usually|ought to|might|may) (?:\w+ )?(?:fix|do|sort|clear\
    |solve|help|get|bring|work(?! (?:now|again|fine))|stop|make|resolve|unblock|unstick|cure|settle|restore|repair\
      |revive|free|reclaim|confirm|take care\
    |tell you|show you|let)\b
  [ⒸⒺ] (?:\w+ )?(?:walks|lets|shows|gives|tells|gets|takes|guides) you\b(?! an? (?:error|warning))
  ^\w+ing\b.{0,60}[ⒸⒺⒻ].{0,20} (?:should|usually) \w+, \b(?:required|needed|necessary) (?:with|:) [ⒸⒺ]
  ^would you like to\b
  ^(?:a |one )?(?:\w+ )?[ⒸⒺ].{0,50} (?:should|ought to) (?!now|not|be\b|have|work|pass|run|finish|take|succeed\
    |complete)\w+ (?:it|that|this|things|you|the)\b
  [ⒸⒺ] (?:in|on|from) (?:a|the|your) (?:\w+ )?Ⓣ (?:will|would|should|\w+s)\b
  Ⓕ (?:\w+ )?needs\b(?! to be (?:read|re)| no\b)
  \b(?:a quick|one|a single|a simple) [ⒸⒺ].{0,40}\b(?:would|will|should|and)\b
  [ⒸⒺ] (?:on|from) your \w+ (?:would|will|should)\b
  [ⒸⒺ].{0,30}\b(?:fixes (?:it|this|that)|does the (?:trick|job)|is all (?:it takes|you need))
  ^(?:the )?(?:\w+ )?(?:fix|cure|solution|workaround) (?:is|would be) (?!in |live|done|already|now|\w+ed\b)
  \bcommand (?:to run |to use |you want |for that )?(?:is|would be) [ⒸⒺ]`}`;

const IRREGULAR_PAST = anyOf`
  (?:re-?)?(?:ran|wrote|built|did|sent), made, took, found, got, kept, left, went, done, brought, bought, caught, threw
  chose, drew, froze, held, hid, lost, paid, spun, stuck, swept, tore, woke, broke, began, overwrote, undid`;
export const PAST_VERB = pattern`^(?:\w{2,}ed(?<!need|feed|speed|proceed|recommended|suggested|required|preferred)|${IRREGULAR_PAST})\b`;
// "Ⓒ, followed by your password": these go on describing a thing, and tell of no deed.
export const DESCRIBES_NOUN = pattern`^(?:(?:followed|preceded|separated) by|lined up|indented|including|based on)\b`;
export const GERUND =
  /^\w{2,}ing\b(?<!thing|bring|morning|evening|during|warning|remaining|briefing|missing|following|pending)/i;
export const FINITE = pattern`
  \b(?:is|are|was|were|has|have|had|do you|does|did|will|would|can|could|should|might|may|won't|\w+n't|ran|took|went
  |came|said|gave)\b|\w'(?:re|ll|ve)\b|\b(?:it|that|there|here|what|he|she|who|\w+thing)'s\b
  |\w's (?:\w+(?:ing|ed)|been|not|an?|the|all|now|still|in|on|up|down|back|done|fine|ready|gone|set|just)\b\
    |^\w+ (?:runs|calls|uses) [Ⓐ-Ⓩ]|^why I\b|^(?:you|it|they|he|she|people|developers|users|anything|everything\
      |whatever)\b|^(?:[Ⓐ-Ⓩ]|the\
      |this|that|your|my|an?|every
  |each)(?: \S+){0,4}? [a-z]{2,}(?:[^s\W]s|ed)\b`;
const NO_VERB = anyOf`
  in, into, on, at, to, for, from, with(?:out|in)?, by, of, off, via, under, over, inside, near, about, around
  across, through, between, like, per, as, than, plus, is, are, was, were, be, been, has, had, did, will, would, can
  could, should, may, might, must, shall, not, all, both, half, either, neither, such, quite, even, what, where, why
  how, who, that, here, there, I, we, you, it, they, he, she, today, tomorrow, tonight, yesterday, after, before
  once, thanks, sorry, except, above, below, behind, despite, using, no, ${IRREGULAR_PAST}
  written, taken, shown, gave, saw, said, told, hi, hello, \w+(?:ed|ing|ly|[^s]s|est|er)`;
// No list holds every verb, but only a verb opens a clause and takes an object straight away.
export const STARTS_WITH_VERB = pattern`
  ^(?:${BASE_VERB}(?![\w'-])|(?!${NO_VERB} )[a-z]{3,} (?:(?:the|your|this|these|an?|it|them|me|back)(?: |$)
  |(?<!tion |ment |problem |issue |error |trouble |same )(?:with|using) [ⒸⒺ]))`;
// "Install failed", "Test results", "Run 3 passed".
export const VERB_AS_NOUN = pattern`^\S+(?: (?!it\b|that\b|this\b|sure\b|the\b)[\wⓌ-]+)? ${anyOf`
  is, was, are, were, has, failed, fails, passed, passes, succeeded, completed?, finished, done, ok, successful
  went, ran, made, looks, results?, status, applied, works, worked`}\b|^\S+ of\b|^(?:update|edit|change)s? (?:on\
    |to) (?:the |Ⓕ)
  |^\S+ (?:\w{3,}ed|check|run|test) (?:via|with|by|against|at|on|in)\b`;
const OPENS_CLAUSE = anyOf`that, whether, what, where, how, which, why, who, sure, you, I, it, they, to`;
const OBJECT = anyOf`the, an?, your, my, this, these, those, both, all, me, [Ⓐ-Ⓩ]`;
const TENSED = anyOf`
  is, are, was, were, has, had, went, came, took, shows, says, lives, uses, calls, runs, works, looks, reports, needs
  \w{3,}(?:ed|s)(?= (?:it|[ⒸⒺ])(?: |\W*$))`;
// "Log output from Ⓒ shows…": where no object follows the first word and a tensed verb does, that word was a noun.
export const HAS_LATER_VERB = pattern`^\S+ (?!${OBJECT} )(?:(?!${OPENS_CLAUSE} )\S+ ){0,6}${TENSED}\b|^(?:re)?set (?:to|in|via|by)\b`;
// "Sync job", "Key point".
export const COMPOUND_NOUN = pattern`
  ^(?!(?:re-?)?run|add|edit|use|type|paste\
    |enter)\w+ ${anyOf`job, command, step, script, suite, point, output, path`}\b|^list from\b`;
export const LEADS_TO_OBJECT = /^(?:(?:re-?)?run|type|enter|execute|paste|try|use|add|set|open|do)\W*$/i;
export const SAME_IN_PAST = /^(?:set|reset|put|run|re-?run|hit)\b/i;
export const LOOKS_AHEAD = pattern`'ll|'d\b|\b(?:will|would|can|could|shall|should|may|might|must|let|to)\b`;
export const I_ACT = pattern`${I} (?:${ADVERB} )?(?:(?!set|put|run into)${BASE_VERB}\b|[ⒸⒺ])`;
export const UNABLE = /\b(?:can't|cannot|couldn't|unable|not (?:able|allowed|permitted))\b/i;
