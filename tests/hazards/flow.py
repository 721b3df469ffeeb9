"""Which instructions may run after which."""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from mips import RA, SP, Flow, Instruction, decode, fields, immediate
from program import Program

LUI, ADDIU, ORI = 15, 9, 13


class Step(NamedTuple):
    address: int
    in_delay_slot: bool = False


# Where a library's exported function returns to: code that may do anything.
CALLER = Step(-4)


class Graph:
    def __init__(self, program: Program, is_library: bool) -> None:
        self.program = program
        functions = [symbol for symbol in program.symbols if symbol.kind == "F" and symbol.size]
        self.function_ends = {symbol.address + symbol.size for symbol in functions}
        self.borders = sorted({symbol.address for symbol in functions} | self.function_ends)

        # A program's constants share a section with its code; a library's do not.
        starts = {program.entry}
        for symbol in functions:
            starts.update(range(symbol.address, symbol.address + symbol.size, 4))
        if is_library:
            starts.update(*program.text)
            for symbol in program.symbols:
                if symbol.kind == "O":
                    starts.difference_update(range(symbol.address, symbol.address + symbol.size))
        self.code: dict[int, Instruction] = {}
        self.discover(starts)

        self.branched_to = {it.target(address) for address, it in self.code.items()}
        self.anywhere: set[int] = set()
        self.nearby: dict[int, set[int]] = defaultdict(set)
        self.guess_register_targets()
        self.borrows_ra = {
            self.unit(address)
            for address, it in self.code.items()
            if it.writes == RA and not it.calls and not (it.loads and it.reads == (SP,))
        }

        self.returns: dict[int, set[Step]] = defaultdict(set)
        self.connect_returns(is_library)

    def unit(self, address: int) -> int:
        """Numbers the functions, and the stretches of assembly between them."""
        return bisect_right(self.borders, address)

    def transfers(self, address: int) -> bool:
        return address in self.code and self.code[address].flow != Flow.STRAIGHT

    def discover(self, starts: set[int]) -> None:
        pending, seen = list(starts), set()
        while pending:
            address = pending.pop()
            if address in seen or not any(address in text for text in self.program.text):
                continue
            seen.add(address)
            it = self.code[address] = decode(self.program.words[address])
            following = address + 4
            if it.flow != Flow.STRAIGHT:
                self.code[following] = decode(self.program.words.get(following, 0))
                following += 4
                if (target := it.target(address)) is not None:
                    pending.append(target)
            if (it.flow != Flow.JUMP or it.calls) and following not in self.function_ends:
                pending.append(following)

    def guess_register_targets(self) -> None:
        """A register may hold an address that code builds, or a symbol's that a table lists. Within
        the jump's own function it may also hold any that a table lists, or that of code which
        nothing else reaches."""
        named = {symbol.address for symbol in self.program.symbols}
        for address, word in self.program.words.items():
            if address not in self.code and word in self.code:
                (self.anywhere if word in named else self.nearby[self.unit(word)]).add(word)
        upper_halves: dict[tuple[int, int], set[int]] = defaultdict(set)
        for address in sorted(self.code):
            word, it, unit = (
                self.program.words.get(address, 0),
                self.code[address],
                self.unit(address),
            )
            opcode, rs, rt, _ = fields(word)
            if opcode == LUI:
                upper_halves[unit, rt].add((word & 0xFFFF) << 16)
            elif opcode in (ADDIU, ORI):
                lower = immediate(word) if opcode == ADDIU else word & 0xFFFF
                self.anywhere.update(upper + lower for upper in upper_halves[unit, rs])
            elif it.calls and it.writes != RA:
                self.anywhere.add(address + 8)
            if it.flow == Flow.JUMP and not it.calls and self.unit(address + 8) == unit:
                if address + 8 not in self.branched_to or address + 8 in named:
                    self.nearby[unit].add(address + 8)

    def is_return(self, address: int) -> bool:
        it = self.code[address]
        return it.target(address) is None and not it.calls and it.reads == (RA,)

    def targets(self, address: int) -> set[int]:
        """Of a branch, a jump or a call, apart from returns."""
        if (target := self.code[address].target(address)) is not None:
            return {target}
        if self.is_return(address) and self.unit(address) not in self.borrows_ra:
            return set()
        return self.anywhere | self.nearby[self.unit(address)]

    def returns_reached(self, entry: int) -> set[int]:
        found, seen, pending = set(), set(), [entry]
        while pending:
            address = pending.pop()
            if address in seen or address not in self.code:
                continue
            seen.add(address)
            it = self.code[address]
            if it.flow == Flow.STRAIGHT:
                pending.append(address + 4)
                continue
            if self.is_return(address):
                found.add(address)
            if not it.calls:
                pending.extend(self.targets(address))
            if (it.calls or it.flow == Flow.BRANCH) and address + 8 not in self.function_ends:
                pending.append(address + 8)
        return found

    def connect_returns(self, is_library: bool) -> None:
        sites: dict[int, set[Step]] = defaultdict(set)
        for address, it in self.code.items():
            if it.calls and address + 8 not in self.function_ends:
                for target in self.targets(address):
                    sites[target].add(Step(address + 8))
        for symbol in self.program.symbols:
            if is_library and symbol.exported:
                sites[symbol.address].add(CALLER)
        for entry, steps in sites.items():
            for address in self.returns_reached(entry):
                self.returns[address] |= steps

    def ways_to_run(self, address: int) -> set[Step]:
        if not self.transfers(address - 4):
            return {Step(address)}
        return {Step(address, True), Step(address, address not in self.branched_to)}

    def after(self, step: Step) -> set[Step]:
        if step == CALLER:
            return set()
        if not step.in_delay_slot:
            steps = {Step(step.address + 4, self.transfers(step.address))}
        else:
            branch = step.address - 4
            steps = {Step(target) for target in self.targets(branch)} | self.returns[branch]
            if self.code[branch].flow == Flow.BRANCH:
                steps.add(Step(branch + 8))
        return {step for step in steps if step == CALLER or step.address in self.code}
