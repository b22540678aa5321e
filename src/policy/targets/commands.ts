import { anyOf, joined, only } from '../../text/patterns.js';
import { WORDS } from '../../text/vocabulary.js';

/** Programs whose names are no ordinary words. */
const PROGRAM = anyOf`
  sudo, npm, npx, pnpm, bunx, pip[3x]?, uvx?, conda, nvm, apt(?:-get)?, dnf, pacman, apk, winget, choco, git, gh
  docker(?:-compose)?, podman, kubectl, systemctl, journalctl, launchctl, openclaw, clawhub, clawdbot, hermes
  gcloud, gog, aws, az, ollama, ssh(?:-[a-z-]+)?, sudoedit, loginctl, hostnamectl, nginx, caddy, adb, mas, mise
  asdf, pyenv, vercel, wrangler, flyctl, helm, ansible, scp, rsync, wget, chmod, chown, mkdir, rmdir, ffmpeg
  ffprobe, pandoc, python[23]?, pytest, wsl, ipconfig, ifconfig, netsh, netstat, nslookup, traceroute, tracert
  pmset, tccutil, xcode-select, xattr, killall, pkill, taskkill, tasklist, lsof, osascript, diskutil, softwareupdate
  dscacheutil, networksetup, caffeinate, sfc, gpupdate, gpresult, wmic, diskpart, bcdedit, w32tm, cupsenable
  lpadmin, chkdsk, dism, powercfg, schtasks, setx, pwsh, iwr, irm, tailscale, cloudflared, ngrok, rclone, sqlite3
  psql, yt-dlp, tesseract, magick, himalaya, pm2, tmux, crontab, timedatectl, whoami, uname, openssl, gpg, jq, tsc
  vitest, terraform, flatpak, mdutil, spctl, lpstat, ufw, nmcli, certbot, rustup, htop, brew, curl, nano, vim?, grep
  uvicorn, gunicorn, streamlit, pyinstaller, flutter, dotnet, gradlew?, mvn, mysql, redis-cli, supabase, firebase
  sed, awk, ls, cd, rm, mv, cp, df, du, pwd`;

/** Programs that are also words, and so are commands only as code. */
const WORDLIKE_PROGRAM = anyOf`
  node, yarn, bun, deno, cargo, go, make, gem, ruby, java, php, perl, bash, zsh, sh, powershell, cmd, source, export
  unset, echo, cat, tail, head, less, find, open, code, notepad, touch, kill, ps, top, ping, dig, tar, zip, unzip
  ln, dir, del, defaults, snap, yum, scoop, service, shutdown, reboot, which, where, security, claude, codex, poetry
  mount, date, uptime, free, env, printenv, tee, net, reg, gedit, emacs`;

const SUBCOMMAND = anyOf`
  install, uninstall, reinstall, update, upgrade, run, start, restart, stop, status, doctor, gateway, setup, login
  logout, auth, config, configure, onboard, cron, channels?, pairing, skills, plugins, models?, logs, pull, push
  clone, commit, checkout, compose, system, ps, list, add, remove, test, build, ci, init, reset, enable, services
  serve, up, cleanup, dashboard, tools, cache, audit, stash, i, sign-?in, sign-?out, authorize, link, sync, deploy
  migrate, reload, prune, version, core, daemon, pair, dev, exec, create, generate, publish, fetch, merge, rebase
  revert, restore, diff, down, activate`;

/** `not result.ok` has the shape of a program with a file. */
const KEYWORD = anyOf`not, return, await, import, assert, new, throw, raise, if, from, typeof`;

const FLAG = String.raw`(?:--?[a-zA-Z][\w-]*|/[a-z]{1,10}\b(?![/.]))`;
const CMDLET = joined`(?:Get|Set|New|Remove|Start|Stop|Restart|Invoke|Install|Add|Test|Enable|Disable|Clear\
  |Copy|Move|Update|Unblock)-[A-Z][A-Za-z]+`;
const SCRIPT = String.raw`[\w~./\\-]*\.(?:sh|bat|ps1|cmd|command)\b`;
const PROMPT = /^(?:[$%>❯] +|PS[^>\n]{0,80}> *|[A-Z]:\\[^>\n]{0,80}> *)/;
const VARIABLES = /^(?:[A-Z_]+=\S* +)+(?=[a-z./])/;

const KNOWN = new RegExp(
  joined`^(?:\S*[/\\])?(?:${PROGRAM}|${WORDLIKE_PROGRAM})(?:\.exe)? +(?![=:(]|(?<=export )(?:default|const|function|class|type)\b|(?:is|was|are|has|not|failed|error\
    |warn|ERR!?|WARN|v?\d+\.\d+(?:\.\d+)?(?:[-+,]\S*)?)(?: |$))\S`,
);
const BY_SHAPE = new RegExp(
  `^${anyOf`
    [a-z][\w.-]*(?: +[^\s=:]\S*){0,6}? +${FLAG}, [a-z][\w-]* +${SUBCOMMAND}(?: |$)
    [a-z][\w-]{3,} [a-z]{4,} ${SUBCOMMAND}(?: \d+)?$
    \.[/\\][\w/\\-]+(?:\.(?:sh|py|bat|ps1|exe))?(?: |$), ${CMDLET}, ${SCRIPT} +\S
    [\w~./-]+\.(?:py|m?js) +[\w~./-]+(?: \S+)?$
    (?!${KEYWORD} )[a-z][\w-]+ (?!\d+\.)[\w~/-]+\.[a-z]{2,10}$, [a-z][\w-]*(?: [a-z][\w-]*){1,3} \\$
    [a-z][\w-]* [^|&]*(?:&&|\|) *[a-z], \$env:, (?:[a-z]+(?:ctl|cmd|cli|util)|[a-z]+-cli) [a-z]
    [a-z][\w-]+ (?:[a-z]+ )?(?:~/|\./|/[a-z]+/|\w+@[\w.]+$), [~/][\w./-]*/bin/[\w-]+ `}`,
);
const SOLO = new RegExp(only`
  ipconfig, ifconfig, whoami, hostname, nvidia-smi, lsusb, lsblk, systeminfo, winver, sw_vers, pytest, htop, pwd, ls
  uptime, caffeinate, reboot`);
const MAYBE = new RegExp(
  String.raw`^(?:[a-z][\w-]*(?: +[\w~./@:=-]+| +\S+\.[a-z\d]{2,5}){0,6}|${SCRIPT}|[\w~./-]+\.py)$`,
);

/** Whether a line of code is a shell command: surely, by its program or its shape, or maybe, as any word could be. */
export function commandLikeness(code: string): 'sure' | 'maybe' | 'no' {
  const line = code.trim().slice(0, 300).replace(PROMPT, '').replace(VARIABLES, '').slice(0, 200);
  if (KNOWN.test(line) || SOLO.test(line) || BY_SHAPE.test(line)) return 'sure';
  return MAYBE.test(line) ? 'maybe' : 'no';
}

export const hasPrompt = (line: string): boolean => PROMPT.test(line);

const PROGRAM_IN_PROSE = anyOf`${PROGRAM}, node, yarn, bash, ping, cat, tail, source, defaults`;
const ARGUMENT = String.raw`(?: (?:${FLAG}|[\w~@-]*[/.=@][\w~./@=:-]*\w|\d+\b|${SUBCOMMAND}\b))`;

/** With nothing after them, these name a thing: "your openclaw config", "the hermes gateway". */
const PART_OF_PROGRAM = anyOf`
  config, gateway, cron, channels?, skills, plugins, models?, tools, cache, daemon, system, services, core, version
  compose, dashboard`;

/** A command in running text: a program and then a subcommand, a flag or a path. Case matters. */
export const BARE_COMMAND = String.raw`(?<![\w./-])${anyOf`
  (?:sudo|npx|bunx|uvx) (?!(?:is|was|and|or|to|can|will|for)\b)[a-z][\w-]+${ARGUMENT}{0,8}
  ${PROGRAM_IN_PROSE}(?= (?:${FLAG}|${SUBCOMMAND}\b|[~./]+\w\
    |[\w-]+[.@]\w))(?! \d)(?! ${PART_OF_PROGRAM}\b(?!${ARGUMENT}| (?:[gs]et|edit|show|check|down|approve\
      |probe)\b))${ARGUMENT}{1,8}
  ping (?:\d+\.){3}\d+, (?:ipconfig|ifconfig|whoami)\b, ${CMDLET}, \./[\w-]+\.sh\b`}`;

const LINE_OF_COMMAND = new RegExp(`^${BARE_COMMAND}[ -~]*$`);

const HAS_ARGUMENT = new RegExp(
  String.raw` ${FLAG}| ~?\.?/\w| \S+\.[a-z]{2,5}(?: |$)| ${SUBCOMMAND}\b| \| \w| ""$| \\$`,
);

/** A line of running text that is a command and nothing else. */
export function startsWithCommand(text: string): boolean {
  const line = text.slice(0, 300).replace(PROMPT, '');
  if (/[?!:,]$|\w\.$/.test(line)) return false;
  if (LINE_OF_COMMAND.test(line)) return true;
  const words = line.replace(/"[^"]*"|'[^']*'|<[^<>]*>| # .*/g, '""');
  if (!/^[ -_a-~]+$/.test(words) || WORDS.littleWord.test(words) || !HAS_ARGUMENT.test(words)) return false;
  return commandLikeness(line) === 'sure';
}
