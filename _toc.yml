format: jb-book
root: chapters/index
parts:
  - caption: Limits
    numbered: 1
    chapters:
      - file: chapters/question
      - file: chapters/information
        sections:
          - file: chapters/coding
      - file: chapters/fano
      - file: chapters/lower_bound
        sections:
          - file: chapters/squeeze
          - file: chapters/smoother_functions
  - caption: Adaptation
    numbered: 1
    chapters:
      - file: chapters/adaptation
        sections:
          - file: chapters/pointwise
          - file: chapters/price
          - file: chapters/free_adaptation
      - file: chapters/lepski
        sections:
          - file: chapters/exact_simulation
          - file: chapters/certificate
      - file: chapters/own_data
  - caption: Appendices
    chapters:
      - file: chapters/notation
      - file: chapters/reference
      - file: chapters/bibliography
