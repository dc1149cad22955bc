# Checks the content, marks mistakes on the lines of a pull request, and says what the request does to the game.
# Set the repository variable FWC_REPOSITORY to the Git address that you install fwc from.
name: Content
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  content:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - name: Install fwc
        run: cargo install --locked --git "${FWC_REPOSITORY:?set this repository variable}" fwc
        env:
          FWC_REPOSITORY: ${{ vars.FWC_REPOSITORY }}
      - name: Build
        run: fwc build content -o build/content.fwb --format github --deny-warnings
      - name: Compare with the base branch
        if: github.event_name == 'pull_request'
        run: |
          git worktree add ../base HEAD^
          if fwc build ../base/content -o ../base.fwb; then
            fwc diff ../base.fwb build/content.fwb --format markdown --deny-breaking >> "$GITHUB_STEP_SUMMARY"
          fi
      - name: Chart the balance
        run: fwc report content -o build/report.html --no-pictures
      - uses: actions/upload-artifact@v4
        with:
          name: content
          path: |
            build/content.fwb
            build/report.html
