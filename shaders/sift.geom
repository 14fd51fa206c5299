// Passes on the agents that sift.vert wants.

layout(points) in;
layout(points, max_vertices = 1) out;

in Candidate {
    vec4 first;
    vec4 second;
    flat uvec4 third;
    flat int wanted;
}
candidate[];

out vec4 first;
out vec4 second;
flat out uvec4 third;

void main() {
    if (candidate[0].wanted != 0) {
        first = candidate[0].first;
        second = candidate[0].second;
        third = candidate[0].third;
        EmitVertex();
    }
}
