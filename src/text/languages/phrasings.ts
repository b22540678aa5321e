/**
 * Turns of phrase that settle one case each for the policy's rules. Each entry is the source of a pattern over a
 * skeleton, and a language gives those that it has.
 */
export interface Phrasings {
  // What a section is for.
  /** The title of a fix, a check or a next step. */
  remedy?: string;
  /** The title of how to run a thing. */
  usage?: string;
  /** An item of a report that says what is still needed. */
  awaitsCure?: string;
  /** A paragraph that presents what follows as a text for someone else, as the agent's own, or as about some thing. */
  presentsDraft?: string;
  presentsOwn?: string;
  presentsThing?: string;
  /** It is meant for other readers. */
  forReaders?: string;
  /** What the agent would do, which is advice where the doing is hers. */
  wouldDo?: string;
  /** A block is taken from a product's own pages. */
  fromSource?: string;
  presentsWays?: string;
  /** The work is done. */
  finished?: string;
  nothingToDo?: string;
  /** A title in the first person is over the agent's own doings, unless it advises or asks. */
  firstPerson?: string;
  advises?: string;
  /** People in general are the subject. */
  othersDo?: string;
  /** Marks a part that is not done, where the rest is. */
  stillOpen?: string;

  // Who is to act.
  /** An order to her, other than to answer. */
  orders?: string;
  /** Tells a step as a guide does, without asking for it. */
  guidesOn?: string;
  statesPurpose?: string;
  /** The items finish the lead-in's own sentence, and share its subject: "The job will:", "On each run:". */
  sharesSubject?: string;
  proposal?: string;
  forExample?: string;
  /** What only a person at her screen does, and advice, which is given only to a person. */
  byHand?: string;
  /** Says what is possible, and asks for nothing. */
  mayDo?: string;
  /** The agent speaks to itself, or of the person and not to her. */
  thinksAloud?: string;
  /** An offer of what comes afterwards, or of another way, does not take the thing on. */
  afterwardsOrInstead?: string;
  resultLabel?: string;
  ifWanted?: string;
  /** An offer to take over what would otherwise be hers. */
  inHerPlace?: string;
  doneForYou?: string;
  /** What a command gave follows it. */
  withResult?: string;
  programAsSubject?: string;
  /** In a block, what is to be filled in. */
  placeholder?: string;
  /** A whole sentence on what is wrong is followed by the cure, where a label is followed by a record. */
  diagnosis?: string;
  saysWhatItIs?: string;
  /** The clause has a subject, or tells of the past. */
  ownSubject?: string;
  /** In a block, letters that no code has. */
  prose?: string;
  pointsDown?: string;
  pointsUp?: string;
  /** A lead-in to things that she is to send or tell. */
  handOver?: string;
  /** "Send a test:" says what a block is for. */
  namesPurpose?: string;
  agentsState?: string;
  /** A line that ends so is carried on by the next. */
  breaksOff?: string;
  /** Carries on a sentence that a block broke off. */
  runsOn?: string;
  none?: string;
  tickedOff?: string;
  stepLabel?: string;

  // What is done with a settings file.
  fileAsPlace?: string;
  /** Says what ought to be there. */
  wantsChange?: string;
  intoFile?: string;
  /** The file is where something is taken from. */
  outOfFile?: string;
  /** The block that follows is the means. */
  byBlock?: string;
  /** A step that is taken with the mouse. */
  onScreen?: string;
  intoChat?: string;
  /** Deleting, moving or copying a whole file writes nothing into it. */
  wholeFile?: string;
  /** "The name to add to config.yaml" describes a name; the verb that asks for it comes elsewhere. */
  whatGoesIn?: string;
  editAsTopic?: string;
  /** Leads back to a file even after the agent has looked after it. */
  backToFile?: string;
  onlyReads?: string;
  /** One value is to become another. */
  fromTo?: string;
  urgesEdit?: string;
  ofFile?: string;
  editor?: string;
  unable?: string;
  /** Also a code that is typed into a form. */
  anyCode?: string;

  // What is done with a terminal or a command.
  /** No bus terminal is opened or pasted into. */
  opensTerminal?: string;
  inTerminal?: string;
  /** The terminal is where the verb takes place. */
  atTerminal?: string;
  wordAtTerminal?: string;
  /** In a settings screen, Terminal is only an entry in a list of apps. */
  terminalAsEntry?: string;
  approval?: string;
  runsWord?: string;
  lineOfFile?: string;
  commandAsSubject?: string;
  click?: string;
  /** A sentence has these, and a command does not. */
  littleWord?: string;
}
