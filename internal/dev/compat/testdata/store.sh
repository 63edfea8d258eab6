#!/usr/bin/env bash
# Writes a small file of each stored format, with the likewise that is on the PATH. It needs jq and iconv.
#
#   bash store.sh FOLDER
set -euo pipefail
mkdir "$1"
cd "$1"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

tasks() {
	mkdir encodings
	local task='{"train": [{"input": [{"shape": "café", "x": 0, "y": 0}], "output": [{"shape": "café", "x": 1, "y": 0}]}],
"test": [{"input": [{"shape": "café", "x": 0, "y": 0}]}]}'
	for encoding in utf-16le utf-16be windows-1252; do
		printf '%s\r\n' "$task" | iconv -f utf-8 -t $encoding >encodings/$encoding.json
	done
	for encoding in utf-8 utf-16le utf-16be; do
		printf '\xef\xbb\xbf%s\r' "$task" | iconv -f utf-8 -t $encoding >encodings/$encoding-marked.json
	done

	likewise generate tasks --count 1 --examples 2 --pictures --style small --out "$scratch/tasks"
	mv "$scratch"/tasks/* pictures
	printf 'examples:\n  - input: before-1.png\n    output: after-1.png\nquery: query.png\n' >pictures/spec.yml
	task=$(<pictures/task.json)
	for path in pictures/*.png; do
		task=${task/${path#pictures/}/data:image/png;base64,$(base64 -w0 "$path")}
	done
	echo "$task" >pictures/embedded.json
}

# header NAME keeps only the header of the model that was just trained: the JSON after the 8 bytes that give its length.
header() {
	local length
	length=$(od -An -tu8 -N8 "$scratch/model")
	head -c $((8 + length)) "$scratch/model" | tail -c +9 >"headers/$1.json"
}

paper_model() {
	likewise train --shapes circle,square --effort 0.01 --out "$scratch/model" "${@:2}"
	header "$1"
}

models() {
	mkdir headers
	paper_model patch-reader
	paper_model factored --latent factored --reader picture
	paper_model squared --latent squared --reader set
	paper_model image --latent image
	paper_model small-image --latent small-image
	paper_model whole --latent whole
	paper_model reconstruction --decoder reconstruction
	paper_model sandwich --decoder sandwich
	paper_model vectors --transforms vectors --published --reader none
	likewise train guide --steps 1 --out "$scratch/model"
	header guide
	likewise train --shapes circle,square --reader none --out "$scratch/pupil"
	jq -n '{train: [range(9) | {shape: (if . % 2 == 0 then "circle" else "square" end), x: (. % 3), y: (. / 3 | floor)} |
		{input: [.], output: [.x = 2 - .x]}]}' |
		likewise teach mirror - --world "$scratch/pupil" --out "$scratch/model"
	header taught
}

# sets COUNT ANSWER prints sets of three objects, each with the answer that the jq expression gives.
sets() {
	jq -nc "range($1) as \$i | [range(3) as \$j | (\$i * 7 + \$j * \$j * 5 + \$i * \$i * \$j) % 23] |
		{objects: map({size: ., colour: (if . % 2 == 0 then \"red\" else \"blue\" end)}), answer: ($2)}"
}

# fit NAME ANSWER [FLAG...] keeps a model with its predictions.
fit() {
	sets 200 "$2" | likewise align fit - --budget 3s --out "align/$1.json" "${@:3}"
	likewise align predict "align/$1.json" align/sets.jsonl >"align/$1.txt"
}

align_models() {
	mkdir align
	sets 8 0 >align/sets.jsonl
	for network in objects-{sum,max,attention} tally pairs-{sum,max,attention} \
		neighbours-{sum-sum,sum-max,max-sum,max-max,sum-attention,max-attention,attention-sum} \
		deep-sets gnn subsets pair-attention exhaustive mlp sorted-mlp; do
		fit "$network" 'add + max' --network "$network"
	done
	fit classes 'if max > 17 then "large" else "small" end' --network objects-max
	fit decimals 'add / 4' --network objects-sum
	fit constant 5
}

# The scripts repeat these commands, and so must change with them.
runs() {
	local small=(--width 8 --steps 20 --test-samples 200 --seeds 2)
	likewise sweep --tasks max-difference,jumps --networks gnn --samples 20 --objects 4 --rounds 2 --pooling max --select --rate 0.01 "${small[@]}" --out sweep
	likewise align complexity pair-squares gnn --objects 3 --max-samples 40 "${small[@]}" --out theory --json >complexity.json
	likewise align alignment pair-squares --objects 3 --max-samples 40 "${small[@]}" --out theory --json >alignment.json
	likewise align corollary --objects 2,3 --max-samples 40 "${small[@]}" --out theory --json >corollary.json
	likewise align extrapolate pair-squares gnn --objects 3 "${small[@]}" --out theory --json >extrapolate.json

	# A batch is written just before it is submitted, so stand-ins for Slurm's commands need only refuse it.
	for name in sbatch squeue scancel scontrol; do
		printf '#!/bin/sh\n[ %s != scontrol ] || echo "MaxArraySize = 1001"\n[ %s != sbatch ]\n' "$name" "$name" |
			install -m 755 /dev/stdin "$scratch/$name"
	done
	PATH=$scratch:$PATH likewise sweep --tasks subset-sum --networks mlp --samples 20 "${small[@]}" --out batch --on slurm || true
	mv batch/runs/slurm/likewise-* batch/runs/slurm/likewise-stored
}

reports() {
	likewise reproduce analogies --quick --only beam,figure-12,polygons --out analogies
	likewise reproduce alignment --quick --only corollary,larger-sets --out alignment
	rm analogies/index.html alignment/index.html
}

tasks
models
align_models
runs
reports
