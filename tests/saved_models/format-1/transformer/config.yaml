language: en
seed: 0
knowledge: []
eda:
  type: transformer
  checkpoint: files/96cc709f29fd/deberta-v2-neutral-ENTAILMENT-contradiction
  revision: main
  labels: null
  training: head
  classifier:
    class_weight: null
    type: logistic
    c: 0.1
  epochs: 2
  learning_rate: 3.0e-05
  batch_size: 32
  window: 128
  precision: float32
  device: cpu
abstain_below: 0.0
