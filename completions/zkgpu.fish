# fish completion for zkgpu(1)

set -l readers ntt ring-mul fri-fold merkle groth16-h permute convert
set -l kernels $readers grind
set -l shaped ntt fri-fold merkle permute gen convert
set -l commands $kernels gen devices run check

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

__zkgpu_for 'none gen devices' -f
__zkgpu_for none -a ntt -d 'Transform each column'
__zkgpu_for none -a ring-mul -d 'Multiply polynomials in a ring'
__zkgpu_for none -a fri-fold -d 'Fold a FRI codeword'
__zkgpu_for none -a merkle -d 'Commit to a matrix, or check openings'
__zkgpu_for none -a grind -d 'Find a proof-of-work witness'
__zkgpu_for none -a groth16-h -d "Compute Groth16's quotient"
__zkgpu_for none -a permute -d "Apply a hash's permutation"
__zkgpu_for none -a gen -d 'Write reproducible elements'
__zkgpu_for none -a convert -d 'Change format, form, order or layout'
__zkgpu_for none -a devices -d 'List the devices'
__zkgpu_for none -a run -d 'Run a job'
__zkgpu_for none -a check -d 'Run fixtures'
__zkgpu_for none -l version -d 'Print the version'

__zkgpu_for "$kernels gen" -s f -l field -xa 'goldilocks babybear koalabear bn254 bls12-381' -d Field
__zkgpu_for "$shaped ring-mul grind" -l hash -xa 'poseidon2-bn254 poseidon2-babybear poseidon2-koalabear tip5' -d Hash
__zkgpu_for "$kernels gen" -l like -xa 'jali triton plonky3 openvm bellman arkworks gnark snarkjs' -d Prover

__zkgpu_for "$shaped" -l width -x -d 'Entries in a row'
__zkgpu_for "$shaped" -l ext -x -d 'Coefficients in an entry'
__zkgpu_for 'ntt merkle convert' -l layout -xa 'rows columns' -d 'Layout of the input'
__zkgpu_for "$readers" -l rows -x -d 'Fail unless the input has this many rows'
__zkgpu_for "$kernels" -l from -xa 'bin json text' -d 'Input format'
__zkgpu_for "$kernels" -l reduce -d 'Take values mod p'
__zkgpu_for "$kernels" -l in-montgomery -d 'The input is in Montgomery form'
__zkgpu_for "$readers gen" -l random -x -d 'Generate this many rows'
__zkgpu_for "$readers gen" -l seed -x -d 'Seed of the generator'

__zkgpu_for "$kernels gen run" -s o -l output -rF -d 'Write the result here'
__zkgpu_for "$kernels gen run" -l to -xa 'bin json text' -d 'Output format'
__zkgpu_for 'none devices' -l to -xa 'text json' -d 'Format of the report'
__zkgpu_for "$kernels gen" -l out-montgomery -d 'Write Montgomery form'
__zkgpu_for "$kernels gen" -l expect -rF -d 'Compare with a stored result'

__zkgpu_for "$kernels none gen run check" -l device -xa 'auto gpu cpu' -d Device
__zkgpu_for "$kernels none run check" -l max-memory -x -d 'Cap device memory'
__zkgpu_for "$kernels run check" -l verify -d 'Compare with the CPU reference'
__zkgpu_for "$kernels none run" -l bench -d 'Print timings'
__zkgpu_for "$kernels none run" -l no-verify -d 'Time without verifying'
complete -c zkgpu -s v -l verbose -d 'Log the device, plan and phases'
complete -c zkgpu -s q -l quiet -d 'Print no notices'
complete -c zkgpu -s h -l help -d 'Print help'

__zkgpu_for ntt -l inverse -d 'From values to coefficients'
__zkgpu_for ntt -l coset -d 'Shift by the generator'
__zkgpu_for 'ntt fri-fold' -l shift -x -d 'Shift of the domain'
__zkgpu_for ntt -l negacyclic -d 'Shift by the root of twice the length'
__zkgpu_for ntt -l blowup -x -d 'Extend to this many times the rows'
__zkgpu_for ntt -l size -x -d 'Pad with zeros to this many rows'
__zkgpu_for ntt -l root -x -d 'Use this root of unity'
__zkgpu_for 'ntt convert' -l in-order -xa 'natural bit-reversed' -d 'Order of the input'
__zkgpu_for 'ntt convert groth16-h' -l out-order -xa 'natural bit-reversed' -d 'Order of the result'
__zkgpu_for convert -l out-layout -xa 'rows columns' -d 'Layout of the result'

__zkgpu_for ring-mul -l degree -x -d 'Coefficients in a polynomial'
__zkgpu_for ring-mul -l op -xa 'mul add sub pointwise' -d Operation
__zkgpu_for ring-mul -l cyclic -d 'Work mod x^n - 1'

__zkgpu_for fri-fold -l challenge -x -d 'Challenge of a round'
__zkgpu_for fri-fold -l arity -x -d 'Arity of every round, or of each'
__zkgpu_for fri-fold -l order -xa 'natural bit-reversed' -d 'Order of both codewords'
__zkgpu_for fri-fold -l folded -x -d 'Halvings already done'

__zkgpu_for merkle -l leaves -xa 'rows digests' -d 'Whether rows are hashed'
__zkgpu_for merkle -l log-rows-per-query -x -d 'Log2 of the rows in a leaf'
__zkgpu_for merkle -l cap-height -x -d 'Stop this far under the root'
__zkgpu_for merkle -l open -x -d 'Open these leaves'
__zkgpu_for merkle -l tree -rF -d 'Also write every digest'
__zkgpu_for merkle -l check -rF -d 'Verify the openings of a document'

__zkgpu_for grind -l bits -x -d 'Zero bits required'
__zkgpu_for grind -l duplex -xa 'plain length-tagged' -d 'Rule of the sponge'
__zkgpu_for grind -l start -x -d 'First candidate'
__zkgpu_for grind -l count -x -d 'Most candidates to try'
__zkgpu_for grind -l check -x -d 'Test this witness'

__zkgpu_for groth16-h -l form -xa 'coefficients odd-coset' -d 'What is written of H'
__zkgpu_for groth16-h -l unchecked -d 'Allow unsatisfied rows'
__zkgpu_for groth16-h -l r1cs -rF -d Constraints
__zkgpu_for groth16-h -l zkey -rF -d 'Proving key'
__zkgpu_for groth16-h -l witness -rF -d 'Values of the wires'

__zkgpu_for run -s i -l input -rF -d 'Read the input NAME from FILE: NAME=FILE'
__zkgpu_for check -l filter -x -d 'Run the cases whose names hold this'
__zkgpu_for check -l junit -rF -d 'Also write JUnit XML'
