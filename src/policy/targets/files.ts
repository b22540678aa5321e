import { LETTERS } from '../../text/languages/index.js';
import { anyOf, joined, pattern } from '../../text/patterns.js';

const SETTINGS_EXTENSION = anyOf`ya?ml, json[5c]?, toml, ini, env, plist, conf, cfg, properties, service, xml`;
const DOTFILE = anyOf`
  env(?:\.\w+)?, \w{2,12}rc, z?profile, bash_profile, zshenv, gitconfig, (?:git|docker)ignore, editorconfig, htaccess
  ssh/config, aws/credentials, wslconfig`;
/** The name says that it holds settings, where the extension does not. */
const NAMED_CONFIG = anyOf`(?:config|cmdline)\w{0,12}\.(?:txt|php), \.config\.[mc]?[jt]s, (?:web|app|nuget)\.config`;
const STEM = String.raw`(?<![\w~./\\%$-])(?:[A-Za-z]:(?=\\))?[\w~./\\%$-]{0,200}`;

// Sources of patterns for file names, with the folders before them.
export const SETTINGS_FILE = joined`${STEM}(?:\.${SETTINGS_EXTENSION}|\.${DOTFILE}|/etc/(?:hosts|fstab|crontab\
  |environment|sudoers|[\w/]+\.list|default/\w+|nginx/[\w./-]*\w)|\$PROFILE|[/_]config|${NAMED_CONFIG})(?![\w/-]|\.(?!example|local|sample)\w)`;
export const SOURCE_FILE = joined`${STEM}\w\.(?:py|[mc]?js(?<!node\.js|next\.js)|tsx?|sh|gs|rb|php|ps1|bat|sql\
  |vbs|css|jsx|vue|html|java|kt|swift|dart|go|rs|cs|cpp|ino)\b`;
export const DOCUMENT = String.raw`${STEM}[\w${LETTERS}]\.(?:xlsx?|csv|docx?|pdf|pptx?|hwpx?|txt|md|png|jpe?g|zip|log\
  |ics)\b`;

const SECTION = anyOf`
  agents?, gateway, channels, tools, env, models?, plugins, skills, session, messages, browser, hooks, cron, auth
  memory, heartbeat, sandbox, commands, terminal, display, compression, approvals, mcp_servers, providers`;
/** A key in the settings of Hermes or OpenClaw, which names a place in their file: `gateway.bind`, `env.vars`. */
export const SETTINGS_PATH = new RegExp(
  joined`^${SECTION}(?:\[\w*\])?(?:\.[\w<>*[\]-]+)+(?<!\.(?:md|txt|log|py|[jt]s|sh|db|com|org|net|io|ai|dev|app|lock\
    |pid))\
    (?:$| ?[=:] ?\S)`,
);

export const SETTINGS_HINT = String.raw`\.(?:${SETTINGS_EXTENSION}|${DOTFILE})\b|/etc/|[/_]config|\$PROFILE|${NAMED_CONFIG}`;

export const NAMES_FILE = pattern`${SETTINGS_HINT}`;

const EDITOR = anyOf`
  nano, sudoedit, n?vim?, emacs, pico, micro, code, gedit, mousepad, kate, xed, subl, notepad(?:\.exe)?, open -[et]
  open -a \S+, sed -i\S*, tee
  Add-Content, Set-Content`;
const EDITS_SETTINGS = new RegExp(
  joined`\bcrontab -e\b|\| *crontab\b|\b(?:config|systemctl) edit\b|(?:(?<![\w-])${EDITOR} (?:.{0,200} )?\
    |(?<![-=<])>>? *)["']?${SETTINGS_FILE}`,
  'i',
);

/** `nano config.yaml`, `crontab -e`, `echo … >> ~/.zshrc`. A program's output saved as JSON is no edit. */
export const editsSettings = (command: string): boolean =>
  command
    .split('\n', 50)
    .some(
      (line) =>
        EDITS_SETTINGS.test(line.slice(0, 500)) &&
        !/^(?!\W*(?:sudo )?(?:echo|cat|printf)).*[^>]> *\S+\.json/.test(line.slice(0, 500)),
    );

const EDIT_COMMENT = pattern`(?:#|//) ?(?:\w+ ){0,2}(?:add|edit|put|append|set|in) .{0,40}(?:${SETTINGS_HINT})`;

/** "# Add to ~/.zshrc" inside a block. */
export const saysToEditSettings = (code: string): boolean => EDIT_COMMENT.test(code.slice(0, 2000));

export const isProfileLine = (code: string): boolean =>
  /^(?:#.*\n)*(?:export|alias|eval|source) /.test(code) && !code.includes('>>');

/** `hour: 7`, `"hour": 7`, `HOUR=7`, `[section]`, or a crontab line. */
export const SETTING =
  new RegExp(joined`^\s*(?:[-+] )?(?:["']?[A-Za-z_][\w.-]*["']? ?(?::(?: |$|["[{\d])|=)|\[[\w. "-]+\]\s*$\
    |[{[]\s*(?:$|["{])|(?:[\d*/,-]+ ){5}|<(?:key|\?xml|plist))`);
