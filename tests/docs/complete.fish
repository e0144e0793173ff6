# For each line of the second file, prints on one line what the completion in the first offers at its end.
set fish_complete_path
source $argv[1]

while read line
    echo (complete --do-complete $line | string replace --regex '\t.*' '')
end <$argv[2]
