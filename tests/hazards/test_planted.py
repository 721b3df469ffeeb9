"""Each kind of fault is caught, and the nearest correct code is not."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHECKER = ROOT / "tests/hazards/check.py"
RETURN = "cfc2 $0, $31; jr $ra; nop"


def faults_in(code, as_program=False):
    """The kinds found in a function of this code."""
    source = f"""#include <gtelight/gte_names.h>
        .set noreorder; .set noat; .globl planted
        planted: {code}; {RETURN}
    """
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "planted.elf" if as_program else "planted.o")
        command = ["mipsel-linux-gnu-gcc", "-march=mips1", "-mfp32", "-mno-abicalls", "-fno-pic"]
        command += ["-nostdlib", "-static", "-Wl,-eplanted"] if as_program else ["-c"]
        command += [f"-I{ROOT}/include", "-xassembler-with-cpp", "-", "-o", output]
        subprocess.run(command, input=source, text=True, check=True)
        run = subprocess.run(
            [sys.executable, "-B", CHECKER, output], text=True, capture_output=True
        )
    kinds = set(re.findall(r"^\S+: ([a-z-]+): ", run.stdout, re.M))
    assert run.returncode == bool(kinds) and not run.stderr, run.stdout + run.stderr
    return kinds


class Planted(unittest.TestCase):
    def assert_caught(self, kind, code, **options):
        self.assertEqual(faults_in(code, **options), {kind}, code)

    def assert_clean(self, code, **options):
        self.assertEqual(faults_in(code, **options), set(), code)

    def assert_needs(self, nops, kind, code, **options):
        """`code` needs just this many instructions in place of its GAP."""
        self.assert_caught(kind, code.replace("GAP", "nop;" * (nops - 1)), **options)
        self.assert_clean(code.replace("GAP", "nop;" * nops), **options)

    def test_a_write_used_too_soon(self):
        for nops, code in [
            (2, "mtc2 $t0, $0; GAP cop2 GTL_RTPS"),
            (2, "lwc2 $5, 0($a0); GAP cop2 GTL_NCCT"),
            (2, "ctc2 $t0, $26; GAP cop2 GTL_RTPT"),
            (2, "ctc2 $t0, $16; GAP cop2 GTL_MULTIPLY(LCM, IR, NONE)"),
            (2, "mtc2 $t0, $15; GAP cop2 GTL_NCLIP"),
            (2, "mtc2 $t0, $9; GAP swc2 $29, 0($a0)"),
            (3, "mtc2 $t0, $28; GAP cop2 GTL_SQR"),
            (3, "mtc2 $t0, $30; GAP mfc2 $t1, $31"),
        ]:
            self.assert_needs(nops, "write-delay", code)
        self.assert_clean("mtc2 $t0, $2; cop2 GTL_RTPS")

    def test_an_input_overwritten(self):
        for nops, code in [
            (15, "cop2 GTL_RTPS; GAP mtc2 $t0, $0"),
            (15, "cop2 GTL_RTPS; GAP ctc2 $t0, $7"),
            (23, "cop2 GTL_RTPT; GAP lwc2 $2, 0($a0)"),
            (39, "cop2 GTL_NCCT; GAP mtc2 $t0, $6"),
            (44, "cop2 GTL_NCDT; GAP ctc2 $t0, $23"),
            (8, "cop2 GTL_NCLIP; GAP mtc2 $t0, $15"),
            (8, "cop2 GTL_DPCS; GAP mtc2 $t0, $8"),
            (8, "cop2 GTL_MULTIPLY(LLM, V1, NONE); GAP mtc2 $t0, $3"),
        ]:
            self.assert_needs(nops, "input-overwritten", code)
        self.assert_clean("cop2 GTL_NCCT; mfc2 $t1, $22; mtc2 $t0, $6")
        self.assert_clean("cop2 GTL_NCCT; cop2 GTL_RTPS; mtc2 $t0, $6")
        self.assert_clean("cop2 GTL_RTPS; mtc2 $t0, $2")
        self.assert_clean("cop2 GTL_MULTIPLY(LLM, V1, NONE); mtc2 $t0, $0; ctc2 $t0, $0")

    def test_an_output_overwritten(self):
        self.assert_needs(23, "output-overwritten", "cop2 GTL_RTPT; GAP mtc2 $t0, $12")
        self.assert_needs(17, "output-overwritten", "cop2 GTL_NCCS; GAP mtc2 $t0, $28; nop; nop")

    def test_a_command_left_running(self):
        self.assert_needs(6, "left-running", "cop2 GTL_NCLIP; GAP jr $ra; nop")

    def test_delay_slots(self):
        self.assert_needs(1, "delay-slot", "bnez $a0, 1f; GAP cop2 GTL_NCLIP; 1:")
        self.assert_needs(1, "delay-slot", "bnez $a0, 1f; GAP b 1f; nop; 1:")

    def test_a_result_used_in_its_load_delay(self):
        for code in [
            "lw $t0, 0($a0); GAP addu $t1, $t0",
            "mfc2 $t0, $24; GAP bgtz $t0, 1f; nop; 1:",
            "lbu $t0, 0($a0); GAP mtc2 $t0, $0",
            "cfc2 $t0, $31; GAP sw $t0, 0($a0)",
            "jr $ra; GAP lw $v0, 0($a0)",
        ]:
            self.assert_needs(1, "load-delay", code)
        self.assert_clean("lwl $t0, 3($a0); lwr $t0, 0($a0)")

    def test_a_multiply_too_soon(self):
        self.assert_needs(2, "multiply", "mflo $t0; GAP mult $a0, $a1")
        self.assert_needs(2, "multiply", "mfhi $t0; GAP divu $0, $a0, $a1")

    def test_later_instructions(self):
        for code in [
            "mul $t0, $t1, $t2",
            "movz $t0, $t1, $t2",
            "rotr $t0, $t1, 3",
            "seb $t0, $t1",
            "teq $t0, $0",
            "beql $t0, $t1, 1f; nop; 1:",
            "rdhwr $3, $29",
            "lwc1 $f0, 0($a0)",
            "cop2 2",
        ]:
            self.assert_caught("instruction", f".set mips32r2; {code}")
        self.assert_caught("instruction", ".set mips32r2; clz $t0, $t1", as_program=True)

    def test_reserved_registers(self):
        for code in ["li $k0, 1", "sw $k1, 0($a0)", "lw $t0, 0($gp)", "move $sp, $a0"]:
            self.assert_caught("reserved-register", code)
        self.assert_caught("reserved-register", "lw $sp, 0($a0)")
        self.assert_clean("addiu $sp, -8; sw $s0, 0($sp); addiu $sp, 8")
        self.assert_clean("li $k0, 1", as_program=True)

    def test_every_way_that_control_goes(self):
        write, use = "mtc2 $t0, $0", f"cop2 GTL_RTPS; {RETURN}"
        for code in [
            f"bnez $a0, 1f; {write}; {RETURN}; 1: GAP {use}",
            f"bnez $a0, 1f; {write}; GAP {use}; 1:",
            f"1: GAP cop2 GTL_RTPS; cfc2 $0, $31; bnez $a0, 1b; {write}",
            f"jal 1f; {write}; {RETURN}; 1: GAP {use}",
            f"jal 1f; nop; GAP {use}; 1: jr $ra; {write}",
            f"jal 1f; nop; GAP {use}; 1: j 2f; nop; 2: jr $ra; {write}",
            f"la $t9, 1f; jalr $t9; nop; GAP {use}; 1: jr $ra; {write}",
            f"jr $t9; {write}; {RETURN}; GAP {use}",
            f"la $t9, 1f; jr $t9; {write}; nop; nop; 1: GAP {use}",
            f"jr $t9; {write}; nop; nop; 1: GAP {use}; .data; .word 1b; .text",
            f"la $ra, 1f; jr $ra; {write}; 1: GAP {use}",
        ]:
            self.assert_needs(2, "write-delay", code)
        self.assert_clean(f"b 1f; {write}; {use}; 1:")
        routine_branches_back = (
            "1: mtc2 $t0, $6; nop; nop; cop2 GTL_NCCT; jr $t9; nop; GAP b 1b; nop"
        )
        self.assert_needs(35, "input-overwritten", routine_branches_back)


if __name__ == "__main__":
    unittest.main()
