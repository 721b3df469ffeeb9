"""What is wrong on a console, though an emulator may forgive it."""

from typing import Callable, Iterator, NamedTuple

import gte
from flow import CALLER, Graph, Step
from mips import FP, GP, K0, K1, SP, Flow, Instruction, fields


class Fault(NamedTuple):
    kind: str
    message: str
    first: int
    second: int | None = None  # the later instruction's address, where two make the fault


def following(
    graph: Graph, address: int, count: int, stop: Callable[[Instruction], bool] = lambda _: False
) -> Iterator[tuple[int, int | None]]:
    """The next `count` instructions on every path: how many lie between, and the address, which is
    None for an unknown caller's."""
    steps = graph.ways_to_run(address)
    seen: set[Step] = set()
    for between in range(count):
        steps = {after for step in steps for after in graph.after(step)} - seen
        seen |= steps
        if CALLER in steps:
            yield between, None
        steps = {step for step in steps - {CALLER} if not stop(graph.code[step.address])}
        for step in steps:
            yield between, step.address


def gte_uses(it: Instruction) -> frozenset[int]:
    if it.gte_read is not None:
        return gte.seen_by_read(it.gte_read)
    if it.gte_command is not None and (command := gte.command_of(it.gte_command)):
        return command.outputs & gte.QUEUES | command.inputs
    return frozenset()


def check_gte_write(graph: Graph, address: int, register: int) -> Iterator[Fault]:
    delay = gte.write_delay(register)
    for between, later in following(graph, address, delay):
        if later and gte.changed_by_write(register) & gte_uses(graph.code[later]):
            message = f"{gte.NAMES[register]} is used after {between} of {delay} instructions"
            yield Fault("write-delay", message, address, later)


def waits_for_gte(it: Instruction) -> bool:
    return it.gte_read is not None or it.gte_command is not None


def check_gte_command(graph: Graph, address: int, word: int) -> Iterator[Fault]:
    if graph.transfers(address - 4):
        yield Fault("delay-slot", "a GTE command is in a delay slot", address)
    command = gte.command_of(word)
    if not command:
        yield Fault("instruction", "the GTE has no such command", address)
        return
    for between, later in following(graph, address, command.cycles, waits_for_gte):
        if later is None:
            yield Fault("left-running", f"{command.name} may still run after a return", address)
        elif (written := graph.code[later].gte_write) is not None:
            for register in gte.changed_by_write(written) & (command.inputs | command.outputs):
                kind = "input-overwritten" if register in command.inputs else "output-overwritten"
                message = (
                    f"{command.name}'s {gte.NAMES[register]} is written after "
                    f"{between} of {command.cycles} instructions"
                )
                yield Fault(kind, message, address, later)


def check_load(graph: Graph, address: int, register: int) -> Iterator[Fault]:
    for _, later in following(graph, address, 1):
        if later is None or register in graph.code[later].reads:
            yield Fault("load-delay", "a result may be used in its load delay slot", address, later)


def check_product(graph: Graph, address: int, half: str) -> Iterator[Fault]:
    for _, later in following(graph, address, 2):
        if later and half in graph.code[later].writes_product:
            message = f"{half.upper()} changes within two instructions of being read"
            yield Fault("multiply", message, address, later)


def moves_the_stack(word: int) -> bool:
    """ADDIU, ADDU or SUBU on sp itself, or the move from fp that ends an unoptimised function."""
    opcode, rs, rt, _ = fields(word)
    if opcode == 0 and word & 63 in (33, 35, 37):
        return (rs == SP and word & 63 != 37) or (rs == FP and rt == 0)
    return opcode == 9 and rs == SP


def find_faults(graph: Graph, is_library: bool) -> Iterator[Fault]:
    for address, it in sorted(graph.code.items()):
        if not it.valid:
            yield Fault("instruction", "the console's processor lacks this instruction", address)
            continue
        if it.flow != Flow.STRAIGHT and graph.transfers(address - 4):
            yield Fault("delay-slot", "a branch is in a delay slot", address)
        if it.gte_write is not None:
            yield from check_gte_write(graph, address, it.gte_write)
        if it.gte_command is not None:
            yield from check_gte_command(graph, address, it.gte_command)
        if it.loads and it.writes:
            yield from check_load(graph, address, it.writes)
        for half in it.reads_product:
            yield from check_product(graph, address, half)
        if is_library and {K0, K1, GP} & {it.writes, *it.reads}:
            yield Fault("reserved-register", "k0, k1 and gp are the game's", address)
        if is_library and it.writes == SP and not moves_the_stack(graph.program.words[address]):
            yield Fault("reserved-register", "an interrupt handler may use the stack", address)
