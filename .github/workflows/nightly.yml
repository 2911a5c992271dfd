name: Nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
    inputs:
      time:
        description: How long each shard runs, up to 5h
        default: 2h

permissions:
  contents: read

concurrency: nightly

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 330
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install tox
      - name: Start from the last night's corpus
        uses: actions/cache/restore@v5
        with:
          path: iseldiff-out/corpus
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - name: Fuzz
        env:
          TIME: ${{ inputs.time || '2h' }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: tox -e nightly -- --time "$TIME" --seed "$GITHUB_RUN_NUMBER" --shard "$SHARD"
      - uses: actions/upload-artifact@v6
        if: ${{ always() }}
        with:
          name: shard-${{ matrix.shard }}
          path: iseldiff-out
          retention-days: 3

  report:
    needs: shard
    if: ${{ !cancelled() }} # a shard fails when it has found something
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install .
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
      - run: iseldiff merge shards/* --out iseldiff-out --junit iseldiff-out/junit.xml --markdown "$GITHUB_STEP_SUMMARY"
      - run: iseldiff report iseldiff-out --known tests/cases
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: nightly
          path: iseldiff-out
      - uses: actions/cache/save@v5
        with:
          path: iseldiff-out/corpus
          key: corpus-${{ github.run_id }}
