#!/usr/bin/env bash
# Times whole runs of ./lacuna: --help, and impute of one, 4,000 and 40,000 stays.
# Needs hyperfine, 3 GB of temporary space, and PhysioNet 2012's set A under $LACUNA_DATA.
set -euo pipefail
lacuna=$(cd "$(dirname "$0")/.." && pwd)/lacuna
stays=$(cd "${LACUNA_DATA:?name the folder that holds physionet2012/set-a.tar.gz}" && pwd)/physionet2012/set-a.tar.gz
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

tar xzf "$stays" set-a/132539.txt
# Every record id starts with 1. Changing that digit makes further stays, and leaves the archive valid.
mkdir tenfold
for digit in 0 1 2 3 4 5 6 7 8 9; do
  gzip -dc "$stays" | LC_ALL=C sed "s/RecordID,1/RecordID,$digit/" | gzip -1 >"tenfold/$digit.tar.gz"
done

"$lacuna" --version
hyperfine --shell=none --warmup 1 --runs 10 --style basic \
  -n 'help' "'$lacuna' --help" \
  -n 'one stay' "'$lacuna' impute set-a/132539.txt -o out.csv" | grep -E 'Benchmark|Time|Range'
export JAVA_OPTS="-Xmx512m ${JAVA_OPTS:-}"
hyperfine --shell=none --runs 3 --style basic --prepare 'rm -f out.csv' \
  -n '4,000 stays' "'$lacuna' impute tenfold/1.tar.gz -o out.csv" | grep -E 'Benchmark|Time|Range'
hyperfine --shell=none --runs 1 --style basic --prepare 'rm -f out.csv' \
  -n '40,000 stays' "'$lacuna' impute tenfold -o out.csv" | grep -E 'Benchmark|Time'
