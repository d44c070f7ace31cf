#!/usr/bin/env bash
# Makes a file of every kind, and vaults that hold every kind of row, for later releases to open.
# Usage: scripts/freeze.sh fixtures/frozen/vN, once for each new format version, after "npm run build".
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir "$1"
out=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Vaults remember where their items came from, and that must not be a person's checkout.
cp -r "$root/fixtures/example/." "$work"
cd "$work"

export TRAPSEAL_PASSPHRASE='frozen fixture'
as() { node "$root/dist/cli.js" --vault "$work/$1" "${@:2}" >/dev/null; }

as keeper init --name 'Test team'
as designer init --name 'Triage team'
for who in reviewer second; do
  as $who init --name "The $who"
  as $who id --out "$out/$who.trapid"
done

set="$out/set.trapset"
as keeper import bug-reports.yaml --set reports
as keeper seal reports --reviewer "$out/reviewer.trapid" --reviewer "$out/second.trapid" --opens 2020-01-01 --out "$set"
as keeper submit "$set" designs/keywords --name keywords --out keywords.trapsub -- node design.mjs
as keeper run keywords.trapsub --baseline --out keywords.scorecard
as keeper bar "$set" --sign --out "$out/set.trapbar"
as keeper reveal "$set" --family scope --out "$out/scope.trapreveal"
echo 'The log can be read in two ways.' | as keeper erratum "$set" --item calendar-log-copy
as designer submit "$set" designs/careful --name careful --out "$out/design.trapsub" -- node design.mjs
as keeper run "$out/design.trapsub" --admit --repeats 2 --out "$out/design.scorecard"
as keeper inputs "$set" --for 'Eval team' --out inputs.jsonl
sed 's/,"input":.*/,"answer":{"kind":"defect","actionable":true,"urgency":2}}/' inputs.jsonl >answers.jsonl
as keeper score "$set" answers.jsonl --name constant --baseline --out constant.scorecard || [ $? = 3 ]
as keeper record "$set" --out "$out/set.traprecord"
as second release "$set" --to "$out/reviewer.trapid" --out "$out/second.trapshare"
as reviewer hold "$out/set.traprecord" "$out/second.trapshare" "$out/design.scorecard"
as reviewer unseal "$out/set.traprecord" --out opened
cp opened/key.txt "$out"

as keeper harvest tasks/review.diff --set tasks
as keeper import tasks/tasks.yaml --set tasks
as keeper probe tasks
as keeper seal tasks --out tasks.trapset
as keeper submit tasks.trapset tasks/agents/apprentice --name apprentice --out apprentice.trapsub -- node agent.mjs
as keeper run apprentice.trapsub --baseline --out "$out/tasks.scorecard"
as keeper record tasks.trapset --out "$out/tasks.traprecord"

cd study
as keeper import requests.yaml --set requests
as keeper seal requests --out requests.trapset
as keeper submit requests.trapset clerk --name clerk --stream --out clerk.trapsub -- node clerk.mjs
as keeper plan sign requests.trapset plan.yaml
sed 's/^cap: 5/cap: 6/' plan.yaml >amended.yaml
echo 'More money.' | as keeper plan amend requests.trapset amended.yaml
as keeper study run requests.trapset --allow-stream
echo 'It ran a day late.' | as keeper plan deviation requests.trapset
as keeper study batch requests.trapset --model-version spring --allow-stream
as keeper record requests.trapset --out "$out/study.traprecord"

as keeper import ../bug-reports.yaml --set unsealed
as keeper draft set unsealed --title 'A draft, edited once'
as keeper backup --out "$out/keeper.trapbackup"
for who in keeper reviewer; do
  rm -rf "$work/$who/leases"
  cp -r "$work/$who" "$out/$who"
done
