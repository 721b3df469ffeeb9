"""Which registers each GTE command uses, and how long it runs. The figures are psx-spx's."""

from dataclasses import dataclass
from functools import cache

NAMES = """VXY0 VZ0 VXY1 VZ1 VXY2 VZ2 RGBC OTZ IR0 IR1 IR2 IR3 SXY0 SXY1 SXY2 SXYP
    SZ0 SZ1 SZ2 SZ3 RGB0 RGB1 RGB2 RES1 MAC0 MAC1 MAC2 MAC3 IRGB ORGB LZCS LZCR
    RT RT+1 RT+2 RT+3 RT+4 TRX TRY TRZ LLM LLM+1 LLM+2 LLM+3 LLM+4 RBK GBK BBK
    LCM LCM+1 LCM+2 LCM+3 LCM+4 RFC GFC BFC OFX OFY H DQA DQB ZSF3 ZSF4 FLAG""".split()


def registers(names: str) -> frozenset[int]:
    return frozenset(map(NAMES.index, names.split()))


@dataclass(frozen=True)
class Command:
    """Its inputs count as busy until it ends. psx-spx has a table of when each has been read, but
    that counts instructions from a cold cache, which take about two cycles each."""

    name: str
    cycles: int
    inputs: frozenset[int]
    outputs: frozenset[int]


def command(name: str, cycles: int, inputs: str, outputs: str) -> Command:
    return Command(name, cycles, registers(inputs), registers(outputs + " FLAG"))


V0, V1, V2, IR = "VXY0 VZ0", "VXY1 VZ1", "VXY2 VZ2", "IR1 IR2 IR3"
RT, LLM, LCM = (f"{name} {name}+1 {name}+2 {name}+3 {name}+4" for name in ("RT", "LLM", "LCM"))
TR, BK, FC = "TRX TRY TRZ", "RBK GBK BBK", "RFC GFC BFC"

QUEUES = registers("SXY0 SXY1 SXY2 SZ0 SZ1 SZ2 SZ3 RGB0 RGB1 RGB2")
VECTOR = f"MAC1 MAC2 MAC3 {IR}"
COLOR = f"{VECTOR} RGB0 RGB1 RGB2"
SCREEN = f"{VECTOR} MAC0 IR0 SXY0 SXY1 SXY2 SZ0 SZ1 SZ2 SZ3"

# Every command that pushes a colour copies RGBC's code byte.
PROJECTION = f"{RT} {TR} OFX OFY H DQA DQB"
LIGHTS = f"RGBC {LLM} {LCM} {BK}"
FOG = f"IR0 {FC}"
COMMANDS = {
    0x01: command("RTPS", 15, f"{V0} {PROJECTION}", SCREEN),
    0x30: command("RTPT", 23, f"{V0} {V1} {V2} {PROJECTION}", SCREEN),
    0x1E: command("NCS", 14, f"{V0} {LIGHTS}", COLOR),
    0x1B: command("NCCS", 17, f"{V0} {LIGHTS}", COLOR),
    0x13: command("NCDS", 19, f"{V0} {LIGHTS} {FOG}", COLOR),
    0x20: command("NCT", 30, f"{V0} {V1} {V2} {LIGHTS}", COLOR),
    0x3F: command("NCCT", 39, f"{V0} {V1} {V2} {LIGHTS}", COLOR),
    0x16: command("NCDT", 44, f"{V0} {V1} {V2} {LIGHTS} {FOG}", COLOR),
    0x1C: command("CC", 11, f"RGBC {IR} {LCM} {BK}", COLOR),
    0x14: command("CDP", 13, f"RGBC {IR} {LCM} {BK} {FOG}", COLOR),
    0x10: command("DPCS", 8, f"RGBC {FOG}", COLOR),
    0x2A: command("DPCT", 17, f"RGBC RGB0 RGB1 RGB2 {FOG}", COLOR),
    0x29: command("DCPL", 8, f"RGBC {IR} {FOG}", COLOR),
    0x11: command("INTPL", 8, f"RGBC {IR} {FOG}", COLOR),
    0x28: command("SQR", 5, IR, VECTOR),
    0x0C: command("OP", 6, f"{IR} RT RT+2 RT+4", VECTOR),
    0x06: command("NCLIP", 8, "SXY0 SXY1 SXY2", "MAC0"),
    0x2D: command("AVSZ3", 5, "SZ1 SZ2 SZ3 ZSF3", "MAC0 OTZ"),
    0x2E: command("AVSZ4", 6, "SZ0 SZ1 SZ2 SZ3 ZSF4", "MAC0 OTZ"),
    0x3D: command("GPF", 5, f"RGBC IR0 {IR}", COLOR),
    0x3E: command("GPL", 5, f"RGBC IR0 {VECTOR}", COLOR),
}


@cache
def command_of(word: int) -> Command | None:
    if word & 63 != 0x12:
        return COMMANDS.get(word & 63)
    matrix = (RT, LLM, LCM, "RGBC IR0 RT+1 RT+2")[word >> 17 & 3]
    vector = (V0, V1, V2, IR)[word >> 15 & 3]
    offset = (TR, BK, FC, "")[word >> 13 & 3]
    return command("MVMVA", 8, f"{matrix} {vector} {offset}", VECTOR)


@cache
def changed_by_write(register: int) -> frozenset[int]:
    others = {"SXYP": "SXY0 SXY1 SXY2", "IRGB": "IR1 IR2 IR3", "LZCS": "LZCR"}
    return registers(others.get(NAMES[register], "")) | {register}


@cache
def seen_by_read(register: int) -> frozenset[int]:
    views = {"SXYP": "SXY2", "IRGB": "IR1 IR2 IR3", "ORGB": "IR1 IR2 IR3"}
    return registers(views.get(NAMES[register], NAMES[register]))


def write_delay(register: int) -> int:
    """The instructions that must come between a write and its use."""
    return 3 if NAMES[register] in ("IRGB", "LZCS") else 2
