"""What the Python package takes, what it refuses, and how its values live."""

import copy
import gc
import os
import re
import subprocess
import sys
import weakref

import numpy as np

import zkgpu
from support import BABYBEAR, BN254, FIXTURES, GOLDILOCKS, Case, context, dft, random


class Arrays(Case):
    def test_any_strides_give_the_same_transform(self):
        table = random(8, 8).astype(np.uint32)
        unaligned = np.frombuffer(b"." + table.tobytes(), "<u4", offset=1).reshape(8, 8)
        for view in (
            table[::2],
            table[::-1, 1::3],
            table.T,
            np.asfortranarray(table),
            np.broadcast_to(table[0], (4, 8)),
            table.astype(">u4"),
            table.astype(np.int64).T,
            table.astype(object).T,
            table.tolist(),
            unaligned,
        ):
            columns = [dft(column, BABYBEAR, 31) for column in np.array(view).T]
            self.assert_holds(context.upload("babybear", view).ntt(), np.transpose(columns).tolist())

    def test_the_wide_fields_are_integers(self):
        table = np.array([[BN254 - 1, 2**200], [5, 2**64], [0, 1], [7, 8]], object)
        result = context.upload("bn254", table[:, 0]).ntt().download()
        self.assertEqual(result.tolist(), dft(table[:, 0], BN254, 5))
        self.assertIs(type(result[0]), int)
        self.assert_holds(context.upload("bn254", table.T), table.T.tolist())
        self.assert_holds(context.upload("bn254", np.array([3, 4], np.uint8)), [3, 4])

    def test_a_list_keeps_all_64_bits(self):
        self.assert_holds(context.upload("goldilocks", [GOLDILOCKS - 1, 1]), [GOLDILOCKS - 1, 1])

    def test_a_wrong_type_is_refused(self):
        masked = np.ma.array([1, 2], mask=[0, 1])
        for elements in (
            np.ones(2),
            np.ones(2, bool),
            [1.0, 2],
            [True],
            ["1"],
            [[1], [2, 3]],
            [None],
            [np.True_],
            [masked],
            masked,
        ):
            for field in ("babybear", "bn254"):
                self.assertRaises(TypeError, context.upload, field, elements)
        value = context.upload("babybear", [1, 2])
        self.assertRaises(TypeError, value.ring_mul, np.array([1, 2]))
        self.assertRaises(TypeError, value.ntt, blowup=2.0, shift=1)
        self.assertRaises(TypeError, value.ntt, shift=1.5)

    def test_a_wrong_value_is_refused_and_never_cut_short(self):
        for elements in ([-1], np.array([-1]), [2**32 + 1], np.array([2**32 + 1]), [BABYBEAR], []):
            self.assertRaises(zkgpu.BadInput, context.upload, "babybear", elements)
        self.assertRaisesRegex(zkgpu.BadInput, "choose from goldilocks", context.upload, "mersenne", [1])
        value = context.upload("babybear", [1, 2, 3, 4])
        for options in ({"blowup": 2**32 + 2, "shift": 1}, {"out_order": "reversed"}, {"shift": "coset"}):
            self.assertRaises(zkgpu.BadInput, value.ntt, **options)
        self.assertRaises(zkgpu.BadInput, value.row_range, -1, 1)

    def test_forms(self):
        self.assert_holds(context.upload("babybear", [BABYBEAR + 3], reduce=True), [3])
        self.assert_holds(context.upload("babybear", [2**32 % BABYBEAR], montgomery=True), [1])
        self.assert_holds(context.upload("babybear", [1]).download(montgomery=True), [2**32 % BABYBEAR])

    def test_shapes_do_not_depend_on_how_the_device_stores_a_value(self):
        table = random(4, 3, 2)
        value = context.upload("babybear", table).convert(switch_layout=True)
        self.assertEqual(value.shape, (4, 3, 2))
        self.assert_holds(value.reshape(6, 4), table.reshape(6, 4).tolist())
        whole, part = zkgpu.download_all([value.convert(reverse_rows=True), value.row_range(1, 2)])
        self.assert_holds(whole, table[[0, 2, 1, 3]].tolist())
        self.assert_holds(part, table[1:3].tolist())


class Lives(Case):
    def test_a_value_outlives_its_context_and_then_frees_the_log(self):
        def log(_line):
            pass

        value, watched = zkgpu.Context("cpu", log=log).upload("babybear", [5, 3]), weakref.ref(log)
        del log
        gc.collect()
        self.assert_holds(value.ntt(), [8, 2])
        self.assertIsNotNone(watched())
        self.assertRaises(TypeError, copy.deepcopy, value)
        del value
        gc.collect()
        self.assertIsNone(watched())

    def test_a_log_may_collect_values_and_refer_to_its_owner(self):
        class Owner:
            def log(self, line):
                self.lines.append(line)
                gc.collect()

        owner = Owner()
        owner.lines, owner.context = [], zkgpu.Context("vulkan", log=owner.log)
        cycle = [owner.context.upload("babybear", [1])]
        cycle.append(cycle)
        del cycle
        self.assert_holds(owner.context.upload("babybear", [5, 3]).ntt(), [8, 2])
        self.assertIn("ntt/pass", "".join(owner.lines))
        watched = weakref.ref(owner)
        del owner
        gc.collect()
        self.assertIsNone(watched())

    def test_each_status_has_its_exception(self):
        self.assertRaises(zkgpu.DeviceError, zkgpu.Context, "no such device")
        small = zkgpu.Context("vulkan", max_memory_bytes=4096)
        with self.assertRaises(MemoryError):
            small.upload("babybear", random(2**14)).ntt().download()
        self.assertIn(small.device_name, [device.name for device in zkgpu.devices()])

    def test_importing_without_the_library_says_how_to_get_it(self):
        environment = os.environ | {"ZKGPU_LIBRARY": "libzkgpu.so.missing"}
        run = subprocess.run([sys.executable, "-Bc", "import zkgpu"], env=environment, capture_output=True)
        self.assertRegex(run.stderr.decode(), "ImportError: zkgpu needs its C library.*./dev package")

    def test_the_bindings_have_the_library_s_version(self):
        for manifest in ("python/pyproject.toml", "rust/Cargo.toml"):
            text = (FIXTURES.parent / "engine/api" / manifest).read_text()
            self.assertEqual(re.findall(r'^version = "(.*)"', text, re.MULTILINE), [zkgpu.version()])
