import { anyOf } from '../../patterns.js';
import type { Phrasings } from '../phrasings.js';

export const phrasings: Phrasings = {
  remedy: anyOf`
    ^\W*(?:\w+\W+){0,2}(?:fix|solutions?|workarounds?|remedy|next steps?|recommendations?|action(?: items?)?\
      |remaining|blockers?)\W*(?:\(.*)?$
    ^\W*(?:(?:quick|sanity|fast|easy|one) (?:\w+ )?(?:check|test)s?|recommended|suggested|troubleshoot\w*|try\b)
    \b(?:what|things?|how) to (?:do|try|check|fix|change|run)\b, ^\W*(?:to (?:fix|check|verify|confirm)|do this)\b`,
  usage: anyOf`^\W*(?:usage|getting started|quick ?start|try it(?: out)?|(?:how )?to (?:run|use|start|test)(?: \w+)?)\W*$`,
  awaitsCure: anyOf`
    \b(?:expired|missing|lapsed|out of date|available)\b.{0,30}[,;:—→-] (?:run|set|add|update|edit|fix)\b`,
  forExample: anyOf`^\W*(?:for example|for instance)\b`,
  presentsDraft: anyOf`
    \b(?:it reads|translated|word for word):\W*$
    \b(?:here(?:'s| is| are)|below is|I(?:'ve)? (?:wrote|written))\b.{0,40}\b(?:draft|outline|handout|worksheet|quiz\
      |flashcards|readme|post|translation|template|transcript|minutes|wording|ticket\
      |(?:e-?mail|message|note|guide|letter|sheet|page|instructions|brief|spec|doc\w*|runbook|checklist|tutorial\
      |lesson|version|text) \
      (?:for (?!you\b|\w+ing\b)|to (?:send|give|hand|forward|print|go)|you can (?:send|give|hand|forward|print)))
    \bdraft(?:ed)?\b.*(?:\bbelow\b|:\W*$), ^\W*draft\b, \bready to (?:send|forward|post|print)\b
    \b(?:shall I|want me to) (?:send|post|publish|print) (?:it|this|that)\b
    \bI(?:'ve)? translated\b`,
  presentsOwn: anyOf`
    \b(?:how|what) I(?:'m going to|'ll|'d| will| plan to| did|'ve done| changed| wrote| saved)\b(?! need| suggest\
      | recommend)
    \b(?:the plan|my (?:plan|notes|runbook|checklist|playbook|memory|diary|journal|log))\b(?: \w+){0,3}[:.]?$
    \bcontext compaction\b, \bI(?:'ve)? (?:written|wrote|saved|turned)\b.{0,40}\bskill\b
    \bI(?:'ve)? (?:sent|gave|given|handed)\b.{0,30}\b(?:prompt|task|brief|instructions)\b
    \bwhat I(?:'ve)? (?:put|noted|written) (?:down|in my)\b, \btoday's (?:entry|notes|log)\b`,
  presentsThing: anyOf`
    \b(?:article|page|post|video|thread|repo(?:sitory)?|readme|link|paper|talk|newsletter)\b.{0,30}\b(?:is about\
      |is an?|covers|describes|explains|argues|says|walks)\b
    \b(?:summary|gist|rundown|overview|tl;dr) of (?:the|that|this) (?:\w+ )?(?:article|page|post|video|thread|repo\
      |readme|paper|talk)
    \bcompar(?:ed|ison|ing)\b, \bwhat (?:it|they|each(?: one)?) (?:can )?(?:do|does|is|are|means?)\b
    (?:\bI|^) ?(?:(?:read|watched|skimmed) (?:\w+ ){1,3}(?:article|page|post|video|thread|readme|paper|docs)\
      |looked at (?:two|three|four|five|\d)|went through the \S+ (?:forum|thread))\b
    \b(?:top (?:picks|stories|posts)|(?<!good |bad |great )news|digest|trending|release notes)\b`,
  forReaders: anyOf`
    \b(?:draft\w*|translat\w+|hand-?(?:out|over)|one-pager|worksheet|newsletter|wiki|blog post|readme|onboarding\
      |successor)\b
    \b(?:to|can|I'd) (?:send|forward|print|post|hand|pin|share)\b(?! me| you)
    \bfor (?:whoever|(?:the|your) (?:\w+ )?(?:staff|team|class|club|\w+(?:[eo]rs|ees|ents|pils)))\b`,
  fromSource: anyOf`
    \b(?:readme|docs|documentation|home ?page|(?:its|their|\w+(?<!here|\bit|that)'s|official) (?:\w+ )?(?:quick ?start|install\w*\
      |example|usage))\b`,
  wouldDo: anyOf`^I(?:'d| would) (?!like|need|have|want|love|rather)`,
  presentsWays: anyOf`
    \b(?:ways?|options?|how) to (?:fix|do|get|solve|set)\b, \b(?:two|three|\d) (?:ways|options|fixes)\b`,
  stillOpen: anyOf`\b(?:remaining|left|next|still|needed|required|recommend\w*|optional|if|when|useful|usage|how to)\b`,
  finished: anyOf`
    ^\W*(?:all )?(?:done|fixed|sorted|finished|resolved)\b
    \b(?:is|are|'s) (?:now |all )?(?:done|fixed|sorted|resolved|working again|back up)\b`,
  nothingToDo: anyOf`
    \bnothing (?:\w+ )?(?:for you to do|(?:needed |to do )?(?:from you|on your (?:end|side)))\b
    \bno action (?:is )?(?:needed|required)\b
    \byou (?:don't|won't|do not) (?:need|have) to (?:\w+ or )?(?:do|try|run|touch|type) any
    \bjust (?:so you know|fyi|for your records)\b`,
  firstPerson: anyOf`\b(?:I|my|myself|(?:for|on|by) me|agent|assistant)\b`,
  advises: anyOf`
    \b(?:you (?:can|could|should|to)|recommend\w*|suggest\w*|advice|tip|pick|need|think|guess|I'd|try|fix|run|use|ask\
      |want|if|so|once|when|why|then)\b`,
  othersDo: anyOf`
    ^(?:several|some|most|many|other) (?:people|\w+[eo]rs|\w+ists)\b
    \b(?<!other |your )(?:people|users|customers|developers|programmers|enthusiasts|folks|admins|engineers|(?:the\
      |its) author) (?:\w+ly |then |just |would |can |have to )?(?:type|run|use|edit|host|install|put|add|set|start\
      |write|do|get)s?\b`,

  statesPurpose: anyOf`^\W*(?:to|if)\b`,
  sharesSubject: anyOf`
    (?<!\byou(?:'ll|'d)? (?:\w+ )?)\b(?:will|would|can|should|lets you|(?:on|at|for) (?:each|every) \w+)\
    (?: now| then| also)?:\W*$`,
  byHand: anyOf`Ⓣ, ^\W*if\b, \b(?:click|tap|paste|go to|(?:log|sign) ?in|open|recommended|please)\b`,
  mayDo: anyOf`\byou (?:can|could|just|then|simply|would|need|have to)\b, \byou'd\b`,
  thinksAloud: anyOf`
    \bthe user\b, \blet(?:'s| me(?! know))\b, \b(?:wait|hmm|actually)[,.], \bI (?:should|need to)\b, \bmaybe I\b`,
  pointsUp: anyOf`\b(?:this|that|it|above)\b`,
  proposal: anyOf`
    ^[^:ⒸⒺⒻ]{0,30}\b(?:recommend\w*|propos\w+|suggest\w*|fix|option|next|idea|solution)\b\
    [^:ⒸⒺⒻ]{0,20}: \S`,
  afterwardsOrInstead: anyOf`\b(?:then|after|once|rest|from there|or|otherwise|rather|prefer)\b`,
  resultLabel: anyOf`^\W*(?:result|outcome|lesson)(?: learned)?: (?!you|it (?:should|will))\S`,
  ifWanted: anyOf`\bif you(?:'d)? (?:want|like|wish)\b, \bhappy to\b, \bI can\b.*\bfor you\b`,
  inHerPlace: anyOf`\b(?:or|if you(?:'d)? (?:rather|prefer))\b.{0,20}\b(?:I can|want me to) (?:do|run|make|apply)\b`,
  doneForYou: anyOf`^(?:re)?(?:set|put|run|hit)\b.*\bfor you\b(?! to)`,
  placeholder: anyOf`your[_-], <[\w -]+>, _here\b, /path/to/, xxx`,
  diagnosis: anyOf`\b(?:means|because|is|are|isn't|aren't)\b.*\.$`,
  saysWhatItIs: anyOf`\b(?:is|are|do|be):\W*$`,
  ownSubject: anyOf`\b(?:I|ran|did|done|nothing)\b`,
  pointsDown: anyOf`\b(?:following|below|this command|run this)\b`,
  handOver: anyOf`\b(?:provide|(?:send|give|tell|show) me|share|let me know|I need(?: to know| from you)?)\W*$`,
  namesPurpose: anyOf`^(?:please )?\w+ (?:at )?(?:the|an?|your) (?!command|following)`,
  agentsState: anyOf`\bI(?:'m| am) (?!\w+ing|about)`,
  none: anyOf`none, nothing`,
  tickedOff: anyOf`(?:[-—–:(→;] ?|[ⒸⒺⒻ] )(?:done|ok|passe[ds]|failed|success\w*|clean|green)\b[^.]{0,20}\.?$`,
  stepLabel: anyOf`^\W{0,4}(?:step|phase|stage) \d`,

  fileAsPlace: anyOf`\b(?:in|into|onto|to|inside|of|under) (?:\S+ ){0,2}Ⓕ`,
  wantsChange: anyOf`
    \b(?:needs?|wants?|ha(?:s|ve)|ought) to (?:say|be|read|become) (?:an? )?(?:[ⓀⓌⓍⓆ\d]|true|false)
    \b(?:wants|needs) (?:changing|editing|updating)\b, \bshould (?:end up )?(?:read|reading|say)\b, \bwhere it needs [ⓀⓌⓍ]
    \bis the (?:one|line|setting) to (?:change|edit)\b, Ⓕ (?:does it|will do it|fixes)\b`,
  intoFile: anyOf`(?:in|into|to) (?:\S+ )?Ⓕ`,
  outOfFile: anyOf`\b(?:add|paste|copy|enter|put|use|set|fill)\b(?!.*\b(?:in|into|to) (?:\S+ ){0,3}Ⓕ)[^Ⓕ]* from (?:\S+ )?Ⓕ`,
  byBlock: anyOf`\b(?:using|with|via|by running)\W*$`,
  onScreen: anyOf`\b(?:click|dashboard|button)\b`,
  intoChat: anyOf`\b(?:here|(?:this|the) chat)\b`,
  wholeFile: anyOf`
    \b(?:generate|download|export) (?:\w+ ){0,3}Ⓕ
    \b(?:delete|remove|drop|put|place|save|store|move) (?:(?!in|into|to|from|as|of)\w+ ){0,3}Ⓕ\
    (?:\W*$| (?:file )?(?:in|into|to|on|from|somewhere|you)\b)`,
  editAsTopic: anyOf`(?<!^how |^what |think |thought )\b(?:about|regarding) \w+ing\b`,
  backToFile: anyOf`\b(?:th(?:e|at) (?:same )?(?:file|line)|yourself|by hand|placeholder|there|fill|replace|swap)\b`,
  onlyReads: anyOf`\b(?:look|see|read(?!-only)|view|check|tell|send|copy|screenshot|curious)\b`,
  fromTo: anyOf`\bfrom \S+ to \S`,
  urgesEdit: anyOf`into Ⓕ, \bworth \w+ing`,
  ofFile: anyOf`\bof (?:\S+ )?Ⓕ`,
  editor: anyOf`\b(?:(?<!table |sql )editor(?! access| role| permission| rights)|notepad|textedit|vs ?code)\b`,
  unable: anyOf`n't\b, \b(?:not|cannot|unable)\b`,
  anyCode: anyOf`\bcode\b`,

  opensTerminal: anyOf`\b(?:open|launch) (?:up )?(?:a |the |your )?terminal, into (?:the |your )?terminal`,
  inTerminal: anyOf`\b(?:into|in|from|at|to) (?:\w+ ){0,2}Ⓣ`,
  terminalAsEntry: anyOf`
    Ⓣ ?(?:toggle|switch|checkbox|entry|access|permission|tool|theme|font)
    \b(?:privacy|full disk access|accessibility|automation)\b.*Ⓣ, Ⓣ.*\b(?:in the list|full disk access)\b
    \b(?:tick|untick|enable|allow|grant|toggle|next to) Ⓣ`,
  approval: anyOf`\b(?:approve|allow|authori[sz]e|confirm) (?:\w+ ){0,2}(?:run\w* )?[ⒸⒺ]`,
  runsWord: anyOf`
    (?:run|running|execute|Ⓣ.*(?:type|enter)):? (?:the )?[ⓌⓅⓍ]\
    (?! (?:app|shortcut|workflow|button|skill|job|task))`,
  lineOfFile: anyOf`\blines? .*Ⓕ`,
  click: 'click',
  littleWord: anyOf`[ ](?:me|my|the|to|an?|at|for|is|of|in|it)\b`,
};
