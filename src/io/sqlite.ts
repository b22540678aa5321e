import { createRequire } from 'node:module';
import { resolve, toNamespacedPath } from 'node:path';
import type Libsql from 'libsql';
import { attempt } from '../model/attempt.js';
import { InputError } from '../model/diagnostic.js';
import { utf8Text } from './encoding.js';

export type SqlValue = string | number | null | Uint8Array;

type Access = 'ro' | 'ro&immutable=1' | 'ro&readonly_shm=1' | 'rw' | 'rw&nolock=1' | 'rwc';

export interface Statement {
  /** Returns the number of rows changed. */
  run(...values: SqlValue[]): number;
  /** Each call holds about 1 KB until the event loop turns: in a long loop, read pages and await between them. */
  rows(...values: SqlValue[]): SqlValue[][];
}

export interface Database {
  exec(sql: string): void;
  prepare(sql: string): Statement;
  /** These three are for a statement that is used once. `value` is the first column of the first row. */
  run(sql: string, ...values: SqlValue[]): number;
  rows(sql: string, ...values: SqlValue[]): SqlValue[][];
  value(sql: string, ...values: SqlValue[]): SqlValue | undefined;
  close(): void;
}

const LOCK_WAIT_MILLISECONDS = 2000;

export const DAMAGED = 'This database is damaged. Use an earlier copy of it.';

const EXPLANATIONS: [RegExp, string][] = [
  [/locked|busy/i, 'Another program has this database locked. Let it finish, then try again.'],
  [/malformed|not a database|unsupported file format|corrupt/i, DAMAGED],
  [/disk is full/i, 'The disk is full, so nothing was changed. Free some space and try again.'],
  [/disk I\/O/i, 'The disk refused a read or write, so nothing was changed. Check that it has space, and try again.'],
  [
    /readonly|unable to open/i,
    'This database cannot be opened for the job. Check the permissions of it and its folder.',
  ],
];

/** SQLite refuses a URL with a host, so the path goes in whole, in the form in which Windows takes any length. */
const uriOf = (path: string, access: Access): string =>
  `file:${encodeURIComponent(toNamespacedPath(resolve(path)))}?mode=${access}`;

function loadDriver(): new (uri: string) => Libsql.Database {
  try {
    return createRequire(import.meta.url)('libsql');
  } catch {
    const onWindows = 'On Windows it needs the x64 build of Node, and the Microsoft Visual C++ Redistributable.';
    throw new InputError(
      `The SQLite driver did not load. ${process.platform === 'win32' ? onWindows : 'Install passcube again with this Node.'}`,
    );
  }
}

/**
 * The only place that touches libsql, which ignores its own `readonly` option (hence the URI) and aborts the
 * process on a boolean or a lone Buffer as a parameter (hence one array).
 */
function connectTo(uri: string, name: string, whenDamaged: string): Database {
  /** Runs a driver call, putting the failures that a user can mend into their words. */
  function tried<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (error) {
      const explanation = EXPLANATIONS.find(([pattern]) => pattern.test(String((error as Error).message)))?.[1];
      throw explanation ? new InputError(explanation === DAMAGED ? whenDamaged : explanation, name) : error;
    }
  }
  const Driver = loadDriver();
  const native = tried(() => new Driver(uri));
  function prepare(sql: string): Statement {
    const statement = tried(() => native.prepare(sql));
    return {
      run: (...values) => tried(() => statement.run(values).changes),
      rows: (...values) =>
        tried(() => statement.raw(true).all(values) as (SqlValue | ArrayBuffer)[][]).map((row) =>
          row.map((value) => (value instanceof ArrayBuffer ? new Uint8Array(value) : value)),
        ),
    };
  }
  return {
    exec: (sql) => void tried(() => native.exec(sql)),
    prepare,
    run: (sql, ...values) => prepare(sql).run(...values),
    rows: (sql, ...values) => prepare(sql).rows(...values),
    value: (sql, ...values) => prepare(sql).rows(...values)[0]?.[0],
    close: () => void native.close(),
  };
}

export const openDatabase = (path: string, access: Access, name = path, whenDamaged = DAMAGED): Database =>
  connectTo(uriOf(path, access), name, whenDamaged);

/**
 * Opens a file as the schema `file`, as it is at this moment. It is attached, since the driver keeps its main file open
 * after `close`, and Windows cannot delete an open file.
 */
export function openSnapshot(path: string, access: Access, name = path): Database {
  const database = connectTo(':memory:', name, DAMAGED);
  const close = (): void => {
    // It may not have got that far.
    for (const sql of ['ROLLBACK', 'DETACH file']) attempt(() => database.exec(sql));
    database.close();
  };
  try {
    // Without the first, SQLite refuses the whole of a file whose end is cut off. It writes nothing.
    database.exec(`PRAGMA writable_schema = ON; PRAGMA busy_timeout = ${LOCK_WAIT_MILLISECONDS}`);
    database.run('ATTACH ? AS file', uriOf(path, access));
    database.exec('BEGIN; SELECT count(*) FROM file.sqlite_master');
    return { ...database, close };
  } catch (error) {
    close();
    throw error;
  }
}

/** Decodes `CAST(column AS BLOB)`. Read directly, text is cut at a NUL, and invalid UTF-8 aborts the process. */
export function blobText(value: SqlValue | undefined): string | null {
  if (value === null || value === undefined) return null;
  if (typeof value !== 'object') return String(value);
  return utf8Text(Buffer.from(value.buffer, value.byteOffset, value.byteLength));
}
