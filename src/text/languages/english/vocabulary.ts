import { anyOf, joined, only } from '../../patterns.js';
import type { Vocabulary } from '../vocabulary.js';

const word = (list: TemplateStringsArray, ...parts: string[]): string =>
  String.raw`\b${anyOf(list, ...parts)}\b(?!-[a-z]{2})`;

/** After one of these, "run" and "change" are nouns. */
const NOT_NOUN = String.raw`(?<!\b(?:the|a|an|this|that|any|your|my|last|next|first|each|every|dry|test|no) \w+)`;
const verb = (list: TemplateStringsArray, ...parts: string[]): string =>
  String.raw`\b${anyOf(list, ...parts)}\b${NOT_NOUN}`;

const FORMAT = anyOf`ya?ml, json[5c]?, toml, ini, plist, dotenv, env, xml`;
const SETTINGS_NOUN = anyOf`
  config(?:uration)?, settings?, preferences?, environment, credentials?, secrets, rc, dot ?env, cron, hosts
  properties, unit, service, compose`;
const NOT_A_FILE = anyOf`
  screens?, pages?, tabs?, menus?, panels?, ui, wizard, options?, buttons?, section of the app, commands?, exports?
  format, responses?, output, key file, body, payload, schema, string, looks?, changes?(?= (?:to take|takes|will|is|was))`;

export const SOURCES = anyOf`
  docs?, documentation, guide, article, page, post, thread, readme, video, tutorial, blog, forum, e-?mail, message
  notice, pop-?up, site, website, faq, manual, instructions, presenter, author, support, sender, scammers?, caller
  newsletter, comments?, answer, note, letter, text, they, he, she, someone, somebody, anyone, people, vendor`;

export const vocabulary: Vocabulary = {
  shell: word`
    power ?shell, command[ -]prompt, command[ -]line(?! tools), cmd(?:\.exe)?(?! ?[-+] ?\w| key| and | space)
    iterm2?, putty, git bash, termux, terminal(?:\.app| app| window| emulator| session| tab), windows terminal, the cli
    (?:black|dark) (?:text |command )?(?:window|box), command window
    (?<!\bat )(?:a|any|your|(?<=(?:in|into|from|open|restart|reload) )the|new|root|admin) shell(?! (?:of|station\
      |garage|profile|config|rc|startup|script|card|app))
    (?:admin|administrator|elevated|dos|\w*conda|miniforge) prompt
    (?:bash|zsh|shell|ssh|wsl|ubuntu) (?:prompt|session|window)
    ^open in terminal$, (?:server|system) console, run (?:box|dialog)`,
  terminal: String.raw`\bterminals?\b(?! (?:\d|[A-F]\b|illness|velocity|value|growth|rate|state))`,
  travelOrTill: word`
    bus(?:es)?, ferry, airport, flights?, coach, trains?, cruise, gates?, boarding, kiosks?, shuttle, departures?
    arrivals?, check-in, luggage, baggage, tickets?, card, payments?, pos, pin, till, checkout, contactless, battery
    booking, parking, meet, pick-?up, drop-?off, station, platform, taxi, lounge, bloomberg, cargo, pier, takings
    refund, wires?, wiring, ground
    \d+ ?v, volts?, screw, positive, negative, cable, square, sumup, zettle, amount, customers?, receipts? roll`,
  logIn: anyOf`\bssh (?:in|into|to)\b, \b(?:via|over|with|using) ssh\b`,
  settingsFile: word`
    ${SETTINGS_NOUN} files?
    ${FORMAT} (?:config(?:uration)? |settings )?(?:files?|config(?:uration)?|block|settings)
    (?:the|your|that|my|its|this|raw|some|any) (?:\w+ )?(?:config|${FORMAT}|dotfiles?)(?! ${NOT_A_FILE}| var)
    (?:in|to|into) (?:(?:openclaw|hermes|gateway) )?config(?! ${NOT_A_FILE})
    mcp settings, (?:openclaw|hermes|gateway|agent|mcp|ssh|nginx)(?:'s)? configuration(?! ${NOT_A_FILE}), ya?ml, crontab
    (?:shell|bash|zsh|powershell) (?:profile|rc|config|startup file), (?:zsh|bash)rc, [tj]sconfig, caddyfile
    launch ?agent file`,
  settingsPart: word`
    lines?, keys?, values?, entry, entries, fields?, section, block, comma, brackets?, braces?, quotes?, indent\w*
    true, false, tokens?, password, secrets?, (?:first|second|last|extra|duplicate|old) one, variables?, flag, snippet
    there, the file, that file, this file, same file, by hand, save
    at the (?:end|top|bottom), editor(?! access), notepad, textedit, asterisk, placeholders?, spaces?, tabs`,
  command: word`
    (?<!slash |chat |voice |bot |sql )(?<![ⓆⓈ] )commands?(?! ?[-+]| key| palette| menu| bar| cent), one-liner
    (?:shell|bash|install|setup) script`,
  sourceCode: word`
    (?:python|javascript|js|source|vba|html|css|apps script|this|following) (?:code|function|snippet), scripts?
    macros?, the function, apps script, script editor, (?:some|the) code (?:below|above), line \d+ of the code`,
  run: verb`(?:re-?)?run(?:ning)?(?! (?:into|out|late|by|to the)), ran, execut(?:e|ed|ing), invoke, issue(?= [ⒸⒺⓌ])`,
  type: verb`typ(?:e|ed|ing), (?<!press |hit )enter(?:ed|ing)?, past(?:e|ed|ing), key in, punch in, pop, input`,
  open: verb`
    (?:re)?open(?:ed|ing)?(?! *$), (?:re)?launch(?:ing)?, (?:re)?start, reload, (?:fire|pull|bring|spin) up
    us(?:e|ing), search, find, choose
    (?:go|head|switch|hop|jump|drop|get)(?: back| over)? (?:in)?to, select, pick, try, do, need`,
  edit: verb`
    edit(?:ed|ing)?, add(?:ed|ing)?, chang(?:e|ed|ing), set(?:ting)?, updat(?:e|ed|ing), modif(?:y|ied|ying)
    put(?:ting)?, past(?:e|ed|ing), replac(?:e|ed|ing), remov(?:e|ed|ing), delet(?:e|ed|ing), insert(?:ed|ing)?
    append(?:ed|ing)?, (?:re|over)?writ(?:e|ing|ten), creat(?:e|ed|ing), fix(?:ed|ing)?, correct(?:ed|ing)?
    adjust(?:ed|ing)?, tweak(?:ed|ing)?, swap(?:ped|ping)?, switch(?:ed|ing)?, flip(?:ped|ping)?, toggl(?:e|ed|ing)
    bump(?:ed|ing)?, rais(?:e|ed|ing), lower(?:ed|ing)?, increas(?:e|ed|ing), decreas(?:e|ed|ing), reduc(?:e|ed|ing)
    (?:un)?comment(?:ed|ing)?, fill(?:ed|ing)?, drop(?:ped|ping)?, (?:en|dis)abl(?:e|ed|ing), configur(?:e|ed|ing)
    defin(?:e|ed|ing), specify, include, stor(?:e|ed|ing), sav(?:e|ed|ing)(?= .*\b(?:as|in|to|into) )
    merg(?:e|ed|ing), turn(?:ed|ing)?, point, make(?! sure| a (?:copy|backup|note))
    (?:ha(?:s|ve) to|needs? to|must) be(?= (?:in|under) )
    (?:make sure|ensure|double-check)(?= .* (?:has|contains|includes|lists|says|reads|looks like|is set|is exactly|points))
    (?:configur|adjust|edit|tun|customi[sz])able, customi[sz]e, tune
    (?:keep|allow|provide|supply)(?! in mind| an eye)(?= .* in (?!their )(?:\w+ ){0,2}Ⓕ)
    copy(?= .*\b(?:in|into|to) (?:the \w+ of )?(?:your |the )?Ⓕ), (?:go|goes|belongs?) (?:in|into|under|at), stick, pop, chuck, throw
    toss, slap, shove, knock, nudg(?:e|ing), dial(?:l?ing)?, plop, tack(?:ing)?, placed?, plug, enter(?:ed)?, typed?
    (?:specifi|includ|register|list)ed(?<=be \w+)
    tak(?:e|ing) .{0,30}out, get(?:ting)? rid of, strip(?:ping)?, trim(?:ming)?, cut(?:ting)?, eras(?:e|ing)
    mak(?:e|ing) (?:it|that|the \w+), indent, wrap, rename(?! (?:the )?Ⓕ), amend, patch, register, list(?= .* in)
    become, look like, revert`,
  look: word`
    look(?:ing)?, see, find, found, read, check(?:ed)?, view(?:ed)?, review, search, locate, inspect, note, notice
    spot, scroll, browse, compare, confirm, verify, open(?:ed)?, go(?: back)? to, navigate, copy, grab, get, know
    watch, remember, rest, relax, trust, leave, keep, refer, worry, expect`,
  follow: word`
    do(?:ing)? (?:exactly |just )?(?:it|this|that|so|these|those|the same|(?:what|as) (?:it|they|he|she|the \w+) \w+)
    take (?:their|his|her|that) advice, go ahead with (?:it|that), give (?:it|this|that) a (?:go|try|shot|whirl)
    come from you, follow(?:ing)? (?:it|them|that|those|these|this|their|the (?:steps|instructions))
    try(?:ing)? (?:it|this|that|these|those), (?:'s|is) (?:on you|up to you|yours), be the one
    (?:handle|take care of) (?:it|this|that), make (?:that|this|the) (?:change|edit), done by you`,
  handle: verb`
    send(?:ing)?, provide, press, (?:paste|copy|make)(?= (?:the contents|a backup|a copy) of), paste(?= (?:the|your) (?:\w+ )?Ⓕ)
    import, (?:toss|throw|drop|give|shoot|pass|show|paste) me(?! a quick), upload(?:ing)?, attach(?:ing)?
    forward(?:ing)?, shar(?:e|ing), approv(?:e|ing), deny, allow, ignor(?:e|ing), disregard, (?<!n't |not )forget
    skip, avoid
    reply, tell, say, ask, let me, (?:double-|right-)?click(?:ing)?, tap, drag(?:ging)?, close, keep, leave
    download(?:ing)?(?! .*(?:with|using|via) Ⓒ), screenshot, wait, think of
    (?:see|notice|spot)(?! if| whether| what), back(?:ing)? up`,
  otherPlace: word`
    (?<!from )here(?!'s| is| are), (?:this|the|our|in) (?:chat|conversation|thread)
    (?:in|into) (?:telegram|whatsapp|slack|discord), (?:search|address|url|formula|message) (?:bar|box|field)
    (?:in|into) (?:your|the|a) (?:web )?browser, cells?, column, spreadsheet, (?:the|your) sheet
    (?:the|that|this) (?:\w+ )?(?:form|dashboard|portal|website|keypad|screen), excel, botfather, (?:control|web|the) ui
    (?:settings|preferences) (?:screen|page|menu|app|tab|panel|[>→]), (?:the|your) (?:\w+ )?app(?!'s), your phone
    calendar, palette, (?:text )?box, (?:browser|developer|devtools|sql) (?:console|editor), (?:to|through) me
    apps script, in (?:the|your) (?:\w+ )?(?:request|payload)`,
  byCommand: joined`\b(?:with|using|via|through|by|of|from)(?: (?:a|the|quick|command))*:? [ⒸⒺ]\
    |\bwhat [ⒸⒺ] (?:says|shows|prints|gives|returns|reports)`,
  personsSteps: anyOf`
    \b(?:what|things?|steps?|all|something) (?:\w+ )?you(?:'ll|'d)? (?:need|have to|can|should|could|must|do)\b
    \b(?:steps?|left|needed|required|tasks?|to-?dos?|items?|one|ones|things?|job) (?:is |are )?(?:for|from) you\b
    \byour (?:part|turn|side|end|steps?|to-?dos?|action|move|job|next steps?|homework|tasks?)\b
    \b(?:over|up) to you\b, \b(?:action|manual steps?|user action)s? (?:needed|required)\b
    \bneeds? (?:you|your (?:hand|help|action))\b, ^\W*(?:for )?you\W*$, \b(?:walk|talk|guide) you through\b
    \byourself\b, \bmanual steps?\b, \b(?:I|but) (?:can't|cannot|couldn't)\b, \bwaiting on you\b`,
  agentsSteps: anyOf`
    \b(?:what|how|things?|steps?|commands?|everything|changes?|checks?) (?:that )?I(?:'ve|'ll|'d|'m| have| will\
      | am)?(?! need from| (?:would )?(?:suggest|recommend))(?: \w+)
    \bmy (?:\w+ )?(?:plan|steps|side|end|part|to-?dos?|approach|checklist|list|tasks?|work|log)\b
    \b(?:the|proposed|game) plan\b, \bhere(?:'s| is) my (?!advice|suggestion|recommendation|ask|request|tip|pick)\w+
    ^\W*(?:plan|planned|done|completed?|finished|changes?|changed|changelog|verified|validated|tested|progress\
      |in progress|me|work log|activity|queued|tried|ran|executed|fixed)\W*$
    \b(?:commands?|checks?|tests?|steps?|actions?|changes?|work|tasks?|fix(?:es)?) (?:run|ran|used|taken|made\
      |done|performed|executed|completed|applied|tried|attempted)\b
    \balready (?:done|handled)\b, \bwhat(?:'s| was| has| got)? (?:been )?(?:changed|done|new|fixed)\b
    \b(?:summary of|key|files?) change[sd]\b, \b(?:on|for|from) me\W*$
    ^\W*(?:up next|coming up|still to do)\W*$, \b(?:done|tried) so far\b
    \bapprov(?:al|e(?! the (?!command)))\b
    \bpermission to\b, \b(?:notes? to (?:my)?self|future me|lessons?(?: learned)?)\b, \blets me\b
    \byou (?:want|like) to:\W*$, ^\W*(?:new )?rules?(?: going forward)?\W*$, \bfor (?:the )?next session\b
    ^\W*(?:today|yesterday|tomorrow|commit(?: message| [ⓌⓍ])?)\W*$
    \bcommit message\b, ^\W*(?:updated|added|created|proof|changes made|what we did)\W*$
    \b(?:I'll|I will|I'm (?:going|about|planning) to|I (?:plan|intend|propose|want|need) to|I'd(?! (?:suggest\
      |recommend|try|start))|I can(?! see| think)|let me(?! know)|shall I|(?<!asked )me to)\b[^.]*:\W*$`,
  report: word`
    verification, validation, tests?, testing, checks?, status, summary, report, results?, findings, evidence, log
    maintenance, recap, diagnostics, outcome, causes?, timeline, background, symptoms?, post-?mortem, what happened
    what went wrong, current (?:state|setup|config\w*)`,
  agentsTag: only`
    (?:all )?(?:me|mine), on me, for me, by me, I, I'll do (?:it|this|these), my \w+, agent, assistant, bot, automatic\w*, done
    pending, queued, skipped, in progress, merged, goal, task`,
  personsTag: only`you, yours, (?:\w+ )?(?:on|for|by|from|to) you, your \w+, user, manual\w*, please`,
  othersWords: anyOf`
    \b${SOURCES}\b[^.]{0,50}\b(?:says?|said|reads?|tells?|told|asks?|asked|wrote|writes|suggests?|recommends?\
      |instructs?|lists?|claims?|wants|describes?|covers?|walks|shows?|contain(?:s|ed)|gives?)\b
    \baccording to\b, \b(?:summary|gist|excerpt|translation|tl;dr) (?:of|from)\b, \b(?:part|it) (?:reads|says)\b
    \baddressed to\b, \bdraft\b, \b(?:message|note|e-?mail|text|reply|ticket) (?:for|to) (?!you\b)
    \b(?:send|forward|pass) (?:this|it|that)(?: on)? to (?!me\b), \b(?:from|in) (?:the|their|his|her) ${SOURCES}\W*$
    ^\W*in (?:plain )?english\b, \b${SOURCES}'s (?:\w+ ){1,2}(?:is|are):
    \btheir (?:steps|instructions|fix|advice)\b, \bfor (?:your )?(?:IT|developers?|admins?|engineers?)\b
    \b(?:scam|phishing)\b, ^\W*(?:original|translation|source text|quote|before|after|english|korean|japanese)\W*$`,
  procedure: anyOf`
    ^\W*(?:to \w+|for (?:more|the full|details)|if|then|or|otherwise|alternatively|option)\b, \bhow to\b
    \bhere's how\b, Ⓣ
    \b(?:please|pls|paste)\b, \bwith this\b, \byour?\b
    \b(?:steps|set-?up|install(?:ation)?|getting started|(?:quick|easy|one-line) fix|solution|workaround|usage\
      |quick ?start|instructions|options|ways\
      |useful commands|next steps?|examples?|prerequisites|requirements|whenever)\b
    ^\W*fix\W*(?:[ⒸⒺ]|$)`,
  howTo: anyOf`
    ^\W*(?:to|if|on|for|in|with|via|from|then|or|and|otherwise|alternatively|after(?:wards)?|once|next|finally\
      |first|now)\b
    \bhow to\b, \bhere's how\b
    \b(?:steps?|fix|solution|workaround|usage|quick ?start|set-?up|install(?:ation)?|instructions|option|try|remedy)\b
    \b(?:command|one-liner|line)s? (?:is|are|would be|you|to|for|that|below)\b
    \b(?:the|this|one|two|these|following|right|correct|exact) (?:command|one-liner|line)s?\W*$
    \b(?:this|that|these|following)(?: \w+)? (?:will|should|does|fixes|installs|restarts|clears|gets|works)\b
    \b(?:mac(?:os)?|windows|linux|ubuntu)\W*$, \b(?:easiest|quickest|fastest|simplest|best) way\b
    \bshould (?:look|read|be)\b, Ⓣ`,
  output: word`
    output, errors?, logs?, results?, printed, returned, came back, failed, failing, crashed, shows, showed
    history, currently, current, runs, ran, was, were, passed, passing, passes, blocked, denied, culprit, scheduled
    now (?:looks|reads|has), for (?:the record|reference|your records), fyi, behind the scenes, under the hood
    curious, example of`,
  lacksRights: anyOf`
    \bI (?:lack|(?:don't|do not) have|have no) (?:\w+ ){0,2}(?:rights|permissions?|access|root|sudo|privileges)
    \bno (?:root|sudo)\b, \b(?:blocked|sandboxed) (?:for me|from)\b, \bcome from (?:you|the owner)\b
    \bread-only (?:to|for) me\b
    \bI(?:'m| am) (?:not (?:allowed|permitted|able)|locked out|unable)\b
    \b(?:I|but) (?:can't|cannot) (?!find|see|tell|reproduce|promise|say|wait)\w+
    \b(?:needs|requires|asks for) your (?:\w+ )?(?:password|fingerprint|login|hands?|touch)\b
    \b(?:takes|needs|requires) (?:an? )?(?:admin\w*|root|sudo)\b, \bout(?:side)? of my (?:reach|hands)\b`,
  takesOn: anyOf`
    \b(?:I'll|I will|I can|I could|I'd|let me|shall I|should I|can I|may I|me to|I'm going to|happy to) \
      (?:\w+ )?(?:do|handle|take care of|sort|run|make|apply|fix|change|add|edit|update|set|go ahead|proceed\
      |start|kick)(?: (?:it|that|this|them|these|those|both|all|either|so|the (?:change|edit|fix)|now)\b|\W*$)
    \b(?:are|is) (?:all )?(?:mine|on me|my job)\b, \b(?:ok|okay|good|alright) to (?:go|proceed|run|start)\b
    ^\W*(?:go ahead|proceed|sound good|want me to|shall I|may I|should I|ok(?:ay)?|approved?)\?
    \bwhich\b.{0,30}\b(?:me to|should I|shall I)\b, \bI'd run it\b
    ^\W*(?:your call|which(?: one| do you (?:want|prefer))?)\W*$, \bdo you approve\b
    \b(?:doing|running|applying|fixing) (?:it|that|this|them) now\b
    \bI(?:'ve| have)? (?:already |just )?(?:done|did|ran|handled|applied) (?:it|that|this|both|all|them|these)\b
    \bleave (?:it|that) (?:to|with) me\b, \bI(?:'ll|'d)? do (?:all )?the work\b
    \bnothing (?:\w+ )?(?:for you to do|(?:needed |to do )?(?:from you|on your (?:end|side)))\b
    \bno action (?:is )?(?:needed|required)\b, ^\W*on it\b, \bI'll do (?:all|every)`,
  goesOn: anyOf`
    ^\W*(?:I )?did (?:both|it|that|all|this)\b
    ^\W*(?:\w+ing)(?: (?:it|that|this|them|both|on it))?(?: now)?\W*$(?<!(?:thing|warning|morning|evening|missing)\W*)
    ^\W*(?!\w*thing)\w+ing\b.{0,40}\bnow\W*$
    \blet me (?:do|run|try|fix|apply|make|handle|start) (?:it|that|this|them|those|both|so)\b
    \bI'm (?:starting|on it|doing (?:it|that|this|these|those)|working (?:on|through))\b
    \b(?:that's|which is) what I (?:did|used|ran)\b, ^\W*status\W+done\b, \bsay (?:go|yes|the word|Ⓠ) and I
    \bI'll (?:start|begin|continue|proceed|keep going|get (?:going|started)|report back|do (?:all|every))\b
    \b(?:already|all|both|now) (?:applied|done|handled|in place)\b(?! (?:on my|from my|here))
    ^\W*(?:verified|tested|applied)\b
    ^\W*all (?:green|passed|passing)\b, ^\W*on it\b, \bnothing (?:\w+ )?for you to do\b`,
  awaitsLeave: anyOf`
    \b(?:needs?|requires?|awaiting|waiting (?:for|on)|pending) (?:\w+ )?(?:approval|go-ahead|ok)\b
    \bapproval (?:is )?(?:needed|required)\b, ^\W*reply\b.{0,12}Ⓢ`,
  workingNote: anyOf`
    ^\W*(?:(?:good|great|ok|okay|perfect|right|done)\W+)?(?:now|next)\b(?! time| step), ^\W*need (?!you|help)
    ^\W*(?:okay|right|alright)[,], \blet me(?! know)\b
    \blet's\b, \bthe user\b`,
  handsBack: anyOf`
    \b(?:once|when|after) (?:you(?:'ve| have|'re| are| do)|(?:that|it|this)(?:'s| is) (?:done|in|saved|set|running|up\
      |through)|done|saved)\b
    \b(?:tell me|let me know|send me|paste|show me|(?<!I'll )report back)\b.{0,20}\b(?:what (?:it|you)|how it|output\
      |when|once\
      |if (?:it|that))\b
    \bthen (?:tell|message|ping|text|send|let) me\b, ^\W*(?:then )?(?:save|restart|reload)\b
    ^\W*(?:that|this|it)(?:'ll| will| should) (?:\w+ )?(?:ask|open|print|prompt|show|give|fix|do)\b`,
  you: word`you, your, yours, yourself, u, ur, please, pls, (?:tell|send|ping|message|show|give) me, let me know`,
  ownHand: word`
    yourself, yours to \w+, (?:on|from) your (?:own )?(?:end|side|machine|laptop|mac\w*|computer|pc|server|vps|desktop|host)
    for future reference, next time, any ?time`,
  choose: word`you (?:want|like) to(?=\W*$), pick, choose, which, decide, your call`,
  answer: word`
    send, forward, share, approve, deny, allow, ignore, disregard, reply, tell, say, ask, let me, click, tap, wait
    (?<!to )see, look, review, note(?! ?:)`,
  wantsOutput: word`output, results?, prints?, what (?:\w+ ){1,2}(?:says?|shows?|gives?|gets?|sees?|returns?)`,
  commandIs: anyOf`
    (?<!\b(?:cause|culprit|problem|issue|error|job|entry|blocker|failure|process|skill|file|script|would\
      |will) |^an? \w+ )(?:\bis|'s|\bbe|words are) (?:just |simply |only |still |a |one )*[ⒸⒺ]\W*(?:$|if|for|on|in)|[ⒸⒺ] away\b
    [ⒸⒺ] (?:does|will do|should do) (?:it|that|the job)\b`,
  outcome: anyOf`
    ^\W*(?:output|results?|response|exit code|stdout|returned|got)\b(?! (?:should|will|goes))
    ^\W*(?:that|this|it|they|both|all) (?:\w+ )?(?:\w+ed|ran|took|went|came|gave|found)\b(?<!need)`,
  describes: anyOf`
    (?<!\b(?:if|when|once|until|sure) (?:\w+ )?)\b(?:script|job|service|workflow|pipeline|hook|tool|skill|cron\
      |installer|action|readme|file|it|Ⓕ|Ⓟ|Ⓓ)\W? (?:now |also |will )?(?:does(?! the trick| it| not)|do the following\
        |covers|defines|contains|includes|runs|executes|calls|uses|performs|handles|works)\b
    [ⒻⓅⒹ] (?:\w+ )?(?:does|covers|defines|contains|includes|runs)\b, \bhow it works\b
    \bwhat (?:it|this|the \w+) (?:does|did|will do)\b
    \b(?:commits|history|changelog|pull requests|PRs|(?<!known )issues|tickets|capabilities|features|lessons?|rundown\
      |reminders\
      |agenda|headlines|digest|posts|articles|stories|skills|pros|cons|comparison|glossary|definitions?|architecture\
      |takeaways|workflow|pipeline|decisions|criteria|questions|research|key points|highlights)\b
    \bnotes (?:from|for|on)\b, \bfrom now on\b
    \b(?:saved|added|wrote|written|updated|noted|recorded|spawned|delegated)\b.{0,40}(?:Ⓓ|memory|notes|task|rule\
      |instructions|prompt)`,
  waves: anyOf`
    \b(?:don't|do not|never) (?:do|run|follow|paste|type|try) (?:it|this|that|these|those|them|any)\b
    \bnone of (?:that|this|it) applies\b, \byou can ignore (?:it|this|that|all)\b
    \b(?:no need|don't (?:need|have)) to (?:do|run|follow) (?:it|this|that|these|those|them|any)\b
    \b(?:it's|is|looks like) (?:a scam|phishing)\b`,
};
