# fish completion for zkgpu(1)
# `./dev completions` writes this file from the options' declarations.

set -l commands ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove groth16-verify permute gen convert devices run check

# Whether the line's command is among the arguments; "none" stands for no command yet.
function __zkgpu_in --inherit-variable commands
    for word in (commandline -opc) none
        if contains -- $word $commands none
            contains -- $word $argv
            return
        end
    end
end

# Takes a list of commands, then the arguments of `complete`.
function __zkgpu_for
    complete -c zkgpu -n "__zkgpu_in $argv[1]" $argv[2..]
end

__zkgpu_for none -a ntt -d 'Transform each column'
__zkgpu_for none -a ring-mul -d 'Multiply polynomials in F\[x\]/(x^n + 1), one a row'
__zkgpu_for none -a fri-fold -d 'Fold a FRI codeword over an extension field, for one round or many'
__zkgpu_for none -a merkle -d 'Commit to a matrix with a Merkle tree'
__zkgpu_for none -a grind -d 'Find the smallest proof-of-work witness for a sponge, a transcript or a Merkle root'
__zkgpu_for none -a groth16-h -d 'Compute Groth16\'s quotient H, from its vectors or from circom\'s files'
__zkgpu_for none -a msm -d 'Sum points of a curve times scalars, for each column of scalars'
__zkgpu_for none -a groth16-prove -d 'Make a Groth16 proof from snarkjs\'s key and circom\'s witness, and test it'
__zkgpu_for none -a groth16-verify -d 'Verify a Groth16 proof, on the CPU'
__zkgpu_for none -a permute -d 'Apply a hash\'s permutation to each row'
__zkgpu_for gen -f
__zkgpu_for none -a gen -d 'Write reproducible pseudo-random elements, points, or a Groth16 key for tests'
__zkgpu_for none -a convert -d 'Change a matrix\'s format, Montgomery form, order or layout'
__zkgpu_for devices -f
__zkgpu_for none -a devices -d 'List the devices by index, with their limits'
__zkgpu_for none -a run -d 'Run the steps of a YAML job, keeping their data on the device'
__zkgpu_for none -a check -d 'Run fixtures'
__zkgpu_for none -f
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove permute gen convert' -l field -s f -x -a 'goldilocks babybear koalabear bn254 bls12-381' -d 'The field'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind permute gen convert' -l hash -x -a 'poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5' -d 'The hash, which implies the field'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h permute gen convert' -l like -x -a 'jali triton plonky3 openvm bellman arkworks gnark snarkjs' -d 'Follow the conventions of a prover'
__zkgpu_for 'ntt' -l inverse -d 'Go from values to coefficients'
__zkgpu_for 'ntt' -l coset -d 'Shift the domain by the field\'s generator'
__zkgpu_for 'ntt' -l shift -x -d 'Shift the domain by S'
__zkgpu_for 'ntt' -l negacyclic -d 'Shift the domain by the root of twice the output\'s length'
__zkgpu_for 'ntt' -l blowup -x -d 'Interpolate, then evaluate on B times as many points'
__zkgpu_for 'ntt' -l size -x -d 'First pad the coefficients with zeros to N rows'
__zkgpu_for 'ntt' -l root -x -d 'Use this root of order 2^k, and its squares'
__zkgpu_for 'ntt convert' -l in-order -x -a 'natural bit-reversed' -d 'How the input\'s rows are stored'
__zkgpu_for 'ntt groth16-h convert' -l out-order -x -a 'natural bit-reversed' -d 'How the result\'s rows are stored'
__zkgpu_for 'ntt fri-fold merkle msm permute gen convert' -l width -x -d 'Entries in a row of flat input'
__zkgpu_for 'ntt fri-fold merkle permute gen convert' -l ext -x -d 'Base coefficients in an entry of flat input'
__zkgpu_for 'ntt merkle convert' -l layout -x -a 'rows columns' -d 'What the file holds one after another'
__zkgpu_for 'ntt ring-mul fri-fold merkle groth16-h msm permute convert' -l rows -x -d 'Fail unless the first input has N rows'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove permute convert' -l from -x -a 'bin json text' -d 'The input\'s format'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm permute convert' -l reduce -d 'Take values of p or more mod p'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm permute convert' -l in-montgomery -d 'The input is in Montgomery form'
__zkgpu_for 'ntt ring-mul fri-fold merkle groth16-h msm groth16-prove permute gen convert' -l random -x -d 'Use N rows made by gen as input'
__zkgpu_for 'ntt ring-mul fri-fold merkle groth16-h msm groth16-prove permute gen convert' -l seed -x -d 'The seed of --random'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove permute gen convert run' -l output -s o -r -F -d 'Write the result here'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove permute gen convert run' -l to -x -a 'bin json text' -d 'The output\'s format'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm permute gen convert' -l out-montgomery -d 'Write the result in Montgomery form'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove permute gen convert' -l expect -r -F -d 'Compare with a stored result, and write only to -o'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove groth16-verify permute gen convert run check none' -l device -x -a 'auto gpu cpu' -d 'auto, gpu, cpu, an index or part of a name'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove permute convert run check none' -l max-memory -x -d 'Use at most this much device memory, such as 512M or 8G'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove permute convert run check' -l verify -d 'Compare every element with the CPU reference'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove permute convert run none' -l bench -d 'Verify, then print timings in place of the result'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove permute convert run none' -l no-verify -d 'Let --bench skip verification'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove groth16-verify permute gen convert devices run check none' -l verbose -s v -d 'Log the device, the plan and the phases'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove groth16-verify permute gen convert devices run check none' -l quiet -s q -d 'Print no notices and no progress'
__zkgpu_for 'ntt ring-mul fri-fold merkle grind groth16-h msm groth16-prove groth16-verify permute gen convert devices run check none' -l help -s h -d 'Print this help'
__zkgpu_for 'ring-mul' -l degree -x -d 'The coefficients in a polynomial'
__zkgpu_for 'ring-mul' -l op -x -a 'mul add sub pointwise' -d 'The operation'
__zkgpu_for 'ring-mul' -l cyclic -d 'Work mod x^n - 1'
__zkgpu_for 'fri-fold' -l challenge -x -d 'A round\'s challenge, constant first'
__zkgpu_for 'fri-fold' -l arity -x -d 'The arity of every round, or of each'
__zkgpu_for 'fri-fold' -l order -x -a 'natural bit-reversed' -d 'How both codewords are stored'
__zkgpu_for 'fri-fold' -l shift -x -d 'The shift of the first domain'
__zkgpu_for 'fri-fold' -l folded -x -d 'The input has already been halved R times'
__zkgpu_for 'merkle' -l leaves -x -a 'rows digests' -d 'Whether rows are hashed, or are the leaves'
__zkgpu_for 'merkle' -l log-rows-per-query -x -d 'Group 2^K strided rows into a leaf, as OpenVM does'
__zkgpu_for 'merkle' -l cap-height -x -d 'Stop C levels under the root'
__zkgpu_for 'merkle' -l open -x -d 'Open these leaves'
__zkgpu_for 'merkle' -l tree -r -F -d 'Also write every digest, layer by layer from the leaves'
__zkgpu_for 'merkle' -l check -r -F -d 'Verify a document\'s openings, without the matrix'
__zkgpu_for 'grind' -l bits -x -d 'The low bits of the sample that must be zero, 0 to 30'
__zkgpu_for 'grind' -l duplex -x -a 'plain length-tagged' -d 'The sponge\'s rule'
__zkgpu_for 'grind' -l start -x -d 'Search from S up'
__zkgpu_for 'grind' -l count -x -d 'Try at most N candidates'
__zkgpu_for 'grind' -l check -x -d 'Test the witness W in place of a search'
__zkgpu_for 'groth16-h' -l form -x -a 'coefficients odd-coset' -d 'What is written of H'
__zkgpu_for 'groth16-h' -l unchecked -d 'Compute H even where a row is not satisfied'
__zkgpu_for 'groth16-h' -l r1cs -r -F -d 'circom\'s constraints'
__zkgpu_for 'groth16-h' -l zkey -r -F -d 'snarkjs\'s proving key'
__zkgpu_for 'groth16-h' -l witness -r -F -d 'A .wtns file, or a list with a value for each wire'
__zkgpu_for 'msm' -l group -x -a 'g1 g2' -d 'The group of the points'
__zkgpu_for 'msm' -l points-montgomery -d 'The coordinates are in Montgomery form'
__zkgpu_for 'groth16-prove' -l r1cs -r -F -d 'circom\'s constraints, to name the first that a bad witness breaks'
__zkgpu_for 'groth16-prove' -l unchecked -d 'Write the proof without testing it'
__zkgpu_for 'groth16-prove' -l blinding -x -d 'Fix the blinding, for tests'
__zkgpu_for 'groth16-prove' -l batch -r -F -d 'Prove each witness that a line of FILE names, and answer in a line of JSON'
__zkgpu_for 'gen' -l points -x -a 'g1 g2' -d 'Write points of this group of the field\'s curve'
__zkgpu_for 'gen' -l groth16 -r -F -d 'Write a test key of N wires to PREFIX.zkey, and its witness to PREFIX.wtns'
__zkgpu_for 'convert' -l out-layout -x -a 'rows columns' -d 'The result\'s layout'
__zkgpu_for 'devices none' -l to -x -a 'text json' -d 'The report\'s format'
__zkgpu_for 'run' -l input -s i -r -F -d 'Read the job\'s input NAME from FILE'
__zkgpu_for 'check' -l filter -x -d 'Run only the cases whose names hold this text'
__zkgpu_for 'check' -l junit -r -F -d 'Also write the report as JUnit XML'
__zkgpu_for 'none' -l version -d 'Print the version'
