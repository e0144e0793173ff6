"""Each kernel of the Python package, against its definition or the executable."""

import json

import numpy as np

import zkgpu
from support import BABYBEAR, FIXTURES, GOLDILOCKS, Case, context, dft, executable, integers, random

POINT = [3, 5, 7, 11]


def extend(trace):
    return context.upload("babybear", trace).ntt(blowup=2, shift="generator", out_order="bit-reversed")


class Polynomials(Case):
    def test_transforms(self):
        table = random(8, 2, prime=GOLDILOCKS)
        value = context.upload("goldilocks", table)
        self.assert_holds(
            value.ntt(inverse=True, shift=5, in_order="bit-reversed", root=8),
            executable("ntt -f goldilocks --inverse --shift 5 --in-order bit-reversed --root 8", table),
        )
        self.assert_holds(
            value.ntt(shift="negacyclic", padded_rows=16),
            executable("ntt -f goldilocks --negacyclic --size 16", table),
        )

    def test_ring_products(self):
        a, b = context.upload("babybear", [1, 2]), context.upload("babybear", [3, 4])
        self.assert_holds(a.ring_mul(b), [BABYBEAR - 5, 10])
        self.assert_holds(a.ring_mul(b, "cyclic"), [11, 10])
        self.assert_holds(context.upload("babybear", [[1, 2], [5, 6]]).ring_mul(b, "add"), [[4, 6], [8, 10]])

    def test_a_fold(self):
        codeword = random(16, 4)
        line = "fri-fold -f babybear --challenge 3,5,7,11 --arity 4 --order natural --shift 9 --folded 1"
        self.assert_holds(
            context.upload("babybear", codeword).fri_fold(
                POINT, arity=4, order="natural", shift=9, halvings_before=1, modulus=[2, 0, 0, 1]
            ),
            executable(line + " --ext-poly 2,0,0,1", codeword),
        )

    def test_opening_a_polynomial(self):
        # With t^4 = 11, p = 5 + 3x + x^2 is 5 + 3t + t^2 at t. Its quotient by x - t is x + 3 + t.
        matrix, t = context.upload("babybear", [5, 3, 1, 0]).ntt(shift=7), [0, 1, 0, 0]
        values = matrix.evaluate(t, shift=7).download()
        self.assert_holds(values, [[5, 3, 1, 0]])
        xs = dft([0, 7, 0, 0], BABYBEAR, 31)
        codeword = matrix.reduce_openings([t], values, POINT, shift=7)
        self.assert_holds(codeword, [[(x + 3) % BABYBEAR, 1, 0, 0] for x in xs])
        minus_one = [BABYBEAR - 1, 0, 0, 0]
        cancelled = matrix.reduce_openings([t], values, POINT, shift=7, weight=minus_one, codeword=codeword)
        self.assertFalse(cancelled.download().any())

    def test_a_stark_quotient(self):
        text = (FIXTURES / "stark/fibonacci-program.json").read_text()
        program, extension = (
            zkgpu.Program(text),
            extend(np.loadtxt(FIXTURES / "stark/fibonacci-trace.txt", int)),
        )
        self.assertEqual((program.field, program.columns, program.constraints), ("babybear", 2, 5))
        line = "stark-quotient --program stark/fibonacci-program.json --alpha 2,0,0,0 --public-values 0,1,987"
        expected = np.reshape(integers(executable(line, extension.download())), (-1, 4)).tolist()
        self.assert_holds(program.quotient(extension, [2, 0, 0, 0], public_values=[0, 1, 987]), expected)
        weights = [[2**k, 0, 0, 0] for k in (4, 3, 2, 1, 0)]
        self.assert_holds(program.quotient([extension], weights=weights, public_values=[0, 1, 987]), expected)
        self.assertRaisesRegex(zkgpu.BadInput, "column 1", zkgpu.Program, json.loads(text) | {"columns": 1})


class Hashes(Case):
    def test_a_permutation_with_own_constants(self):
        path, states = "stark/risc0-permutation-constants.json", random(2, 24)
        own = json.loads((FIXTURES / path).read_text())
        members = {key: integers(own[key]) for key in ("initial", "partial", "final", "m4", "diagonal")}
        self.assert_holds(
            context.upload("babybear", states).permute(
                "poseidon2-babybear", constants=zkgpu.Poseidon2(**members)
            ),
            executable(f"permute -f babybear --constants {path}", states),
        )

    def test_trees(self):
        tall, short = random(16, 3), random(4, 2, seed=2)
        for name, matrices in (("keccak", [tall, short]), ("poseidon2-babybear", [tall])):
            tree = zkgpu.Tree([context.upload("babybear", each) for each in matrices], name, cap_height=1)
            document = executable(f"merkle -f babybear --hash {name} --cap-height 1 --open 5,4", *matrices)
            self.assert_holds(tree.cap(), document["cap"])
            opened = tree.open([5, 4])
            paths = [opening["siblings"] for opening in document["openings"]]
            self.assert_holds(opened.siblings, paths)
            self.assert_holds(opened.rows[:, :3], tall[[5, 4]].tolist())
            # Leaves 4 and 5 are each other's siblings, and share the rest of their paths.
            self.assert_holds(zkgpu.open_all([(tree, [5, 4])], "shared-rising")[0].siblings, paths[0][1:])
        self.assertRaises(zkgpu.BadInput, tree.open, [16])

    def test_shared_siblings_come_in_either_order(self):
        tree = zkgpu.Tree(context.upload("goldilocks", random(4, 2)), "tip5")
        (of_0, _), (of_2, _) = tree.open([0, 2]).siblings.tolist()
        self.assert_holds(tree.open([0, 2], "shared-rising").siblings, [of_0, of_2])
        self.assert_holds(tree.open([0, 2], "shared-falling").siblings, [of_2, of_0])

    def test_grinding(self):
        sponge = {"state": random(16), "pending": [1, 2, 3]}
        found = executable("grind --hash poseidon2-babybear --duplex length-tagged --bits 8", sponge)
        self.assertEqual(
            context.grind("poseidon2-babybear", 8, duplex="length-tagged", **sponge), int(found["witness"])
        )

    def test_keccak_s_state_is_bytes_of_any_kind(self):
        def grind(state):
            return context.grind("keccak", 6, field="babybear", state=state)

        # Elements are observed in Montgomery form, in which 1 is 2^32 mod p.
        observed = (2**32 % BABYBEAR).to_bytes(4, "little")
        found = executable("grind --hash keccak -f babybear --bits 6", {"transcript": [{"observe": [1]}]})
        self.assertEqual({grind(observed), grind(bytearray(observed))}, {int(found["witness"])})
        self.assertRaises(TypeError, grind, np.frombuffer(observed, np.uint8))


class Groth16(Case):
    # The reference spares these tests the minute that lavapipe takes to compile the curves' shaders.
    reference = zkgpu.Context("cpu")
    circuit = FIXTURES / "circom/horner-bn254"

    def read(self, ending):
        return self.circuit.with_name(self.circuit.name + ending).read_bytes()

    def test_a_sum_of_points(self):
        points = [[1, 2], [0, 0]]
        total = self.reference.upload("bn254-g1", points).msm(self.reference.upload("bn254", [2, 9]))
        x, y = total.download()[0]
        q = 21888242871839275222246405745257275088696311157297823662689037894645226208583
        slope = 3 * pow(4, -1, q)
        self.assertEqual((x, y), ((slope**2 - 2) % q, (slope * (1 - x) - 2) % q))
        self.assertRaises(zkgpu.BadInput, self.reference.upload, "bn254-g1", [[1, 3]])

    def test_the_quotient(self):
        vectors = [[1, 2, 3, 4], [5, 6, 7, 8], [5, 12, 21, 32]]
        a, b, c = (self.reference.upload("bn254", vector) for vector in vectors)
        self.assert_holds(
            zkgpu.groth16_h(a, b, c, form="odd-coset"),
            executable("groth16-h -f bn254 --form odd-coset", *vectors),
        )
        self.assertRaises(zkgpu.CheckFailed, zkgpu.groth16_h, a, b, a)

    def test_a_proof_is_snarkjs_s_from_a_file_and_from_integers(self):
        key, wtns = self.reference.load_key(f"{self.circuit}.zkey"), self.read(".wtns")
        wires = [int.from_bytes(wtns[at:][:32], "little") for at in range(-32 * key.wires, 0, 32)]
        expected = json.loads(self.read("-proof.json")), json.loads(self.read("-public.json"))
        self.assertEqual(key.prove(wtns, blinding=(11, 13)), expected)
        self.assertEqual(key.prove(wires, blinding=(11, 13)), expected)
        wires[-1] += 1
        self.assertRaises(zkgpu.CheckFailed, key.prove, wires)

    def test_verifying_raises_unless_the_proof_is_valid(self):
        proof, public = self.reference.load_key(self.read(".zkey")).prove(self.read(".wtns"))
        zkgpu.verify_groth16(self.read("-vk.json"), public, proof)
        public[0] = "1"
        self.assertRaises(zkgpu.CheckFailed, zkgpu.verify_groth16, self.read("-vk.json"), public, proof)
