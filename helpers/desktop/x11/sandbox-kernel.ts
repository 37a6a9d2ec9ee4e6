import { existsSync } from 'node:fs';
import { endianness } from 'node:os';
import { runProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';

/** For each ABI in linux/audit.h, the number of add_key, which request_key and keyctl follow. */
const KEYRING_CALLS = {
  x86_64: [0xc000003e, 248],
  i386: [0x40000003, 286],
  aarch64: [0xc00000b7, 217],
  arm: [0x40000028, 309],
  riscv64: [0xc00000f3, 217],
} as const;
const BPF = { load: 0x20, ifEqual: 0x15, ifAbove: 0x25, ifAtLeast: 0x35, answer: 0x06 } as const;
const OFFSET = { call: 0, abi: 4 } as const;
const ANSWER = { allow: 0x7fff0000, noSuchCall: 0x00050000 + 38 } as const;

/** A seccomp program that shuts the kernel's keyrings, where Kerberos and others keep credentials. No namespace does. */
export function keyringFilter(): Buffer {
  const steps = Object.values(KEYRING_CALLS).flatMap(([abi, first]) => [
    [BPF.load, 0, 0, OFFSET.abi],
    [BPF.ifEqual, 0, 4, abi],
    [BPF.load, 0, 0, OFFSET.call],
    [BPF.ifAtLeast, 0, 2, first],
    [BPF.ifAbove, 1, 0, first + 2],
    [BPF.answer, 0, 0, ANSWER.noSuchCall],
  ]);
  steps.push([BPF.answer, 0, 0, ANSWER.allow]);
  const program = new DataView(new ArrayBuffer(8 * steps.length));
  const isLittle = endianness() === 'LE';
  for (const [index, [code, skipIfTrue, skipIfFalse, value]] of steps.entries()) {
    program.setUint16(8 * index, code!, isLittle);
    program.setUint8(8 * index + 2, skipIfTrue!);
    program.setUint8(8 * index + 3, skipIfFalse!);
    program.setUint32(8 * index + 4, value!, isLittle);
  }
  return Buffer.from(program.buffer);
}

// Node cannot make a raw system call. Perl can, and Debian and Ubuntu always have it.
const PERL = '/usr/bin/perl';
const LANDLOCK = { createRuleset: 444, restrictSelf: 446, firstWithScopes: 6, scopeAbstractSockets: 1 } as const;
const SCOPING = `my $rules = pack("QQQ", 0, 0, ${LANDLOCK.scopeAbstractSockets});
my $ruleset = syscall(${LANDLOCK.createRuleset}, $rules, length $rules, 0);
$ruleset >= 0 && syscall(${LANDLOCK.restrictSelf}, $ruleset, 0) == 0 or die "Landlock: $!\\n";
exec { $ARGV[0] } @ARGV or die "$ARGV[0]: $!\\n"`;

/**
 * Abstract sockets, such as the user's X display, belong to the network. This prefix keeps a command that shares the
 * network from them. Undefined where the system cannot.
 */
export async function abstractSocketGuard(session: Session): Promise<string[] | undefined> {
  if (!existsSync(PERL)) return undefined;
  const { stdout } = await runProgram(session, PERL, ['-e', `print syscall(${LANDLOCK.createRuleset}, 0, 0, 1)`]);
  return Number(stdout) >= LANDLOCK.firstWithScopes ? [PERL, '-e', SCOPING, '--'] : undefined;
}
