examples:
  - input: before-1.png
    output: after-1.png
query: query.png
