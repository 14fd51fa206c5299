# The Vicsek model, as a kernel of one's own. The summary's polarisation is its order parameter:
#   throng run vicsek.yaml --set groups.particles.behaviours.kernel.params.noise=4
version: 1
dims: 2
dt: 1
steps: 3000
world: {min: [0, 0], max: [10, 10], edges: wrap}
groups:
  - name: particles
    count: 400
    spawn: {speed: 0.03}
    radius: 0.05
    max_speed: 0.03
    behaviours:
      - kernel: {file: vicsek.cl, range: 1, params: {noise: 2}}
