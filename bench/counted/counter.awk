# Makes each basic block of x86-64 assembly add its vector arithmetic to `counter` (counter.h). `register` is ymm or
# zmm. Loads, stores, moves and shuffles are no arithmetic, and narrower instructions are bookkeeping.

function add(offset, count) {
    if (count) printf "\tmov counter+%d(%%rip), %%rax\n\tlea %d(%%rax), %%rax\n\tmov %%rax, counter+%d(%%rip)\n", offset, count, offset
}

# A label, or anything that may leave the block. What is added keeps the flags, and the 128 bytes below the stack.
all && $1 ~ /:$|^(j|call|ret|notrack|ud2)/ {
    print "\tlea -128(%rsp), %rsp\n\tpush %rax"
    add(0, all); add(8, multiplies); add(16, divides)
    print "\tpop %rax\n\tlea 128(%rsp), %rsp"
    all = multiplies = divides = 0
}

$1 ~ /^v/ && index($0, "%" register) && $1 !~ /mov|broadcast|insert|extract|gather|scatter|expand|compress|perm|shuf|unpck|align/ {
    all++
    multiplies += $1 ~ /^v(mul|fn?madd|fn?msub)/
    divides += $1 ~ /^v(div|sqrt)/
}

{ print }
