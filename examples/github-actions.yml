# Save as .github/workflows/models.yml. It runs all models. To run only some on each push, give them a tag
# in fathom.toml and set the repository variable FATHOM_TAG to it; the weekly run still takes all.
name: models

on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * 0"

permissions:
  contents: read

jobs:
  suite:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - name: Install fathom
        run: |
          sudo apt-get update
          sudo apt-get install --yes libz3-dev libcadical-dev
          go install github.com/fathom/fathom/cmd/fathom@latest
      - name: Check the models
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          TAG: ${{ github.event_name != 'schedule' && vars.FATHOM_TAG || '' }}
        run: fathom suite specs --shard "$SHARD" ${TAG:+--tag "$TAG"} --junit report.xml
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: failures-${{ matrix.shard }}
          path: |
            fathom-failures/
            report.xml
