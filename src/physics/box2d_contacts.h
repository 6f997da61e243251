// Geometry that Box2D 2.4 lacks: the nearest point of a shape, and sliding over the seam between two.
#ifndef DIO_PHYSICS_BOX2D_CONTACTS_H
#define DIO_PHYSICS_BOX2D_CONTACTS_H

#include <box2d/box2d.h>

namespace dio {

struct Nearest {
    b2Vec2 normal;
    float distance;
    bool is_corner;
};
Nearest nearest_on(const b2Fixture &fixture, b2Vec2 point);

// What slides along one shape sinks into it a little, and would catch on the edge of the next.
class SeamFilter : public b2ContactListener {
  public:
    void PreSolve(b2Contact *contact, const b2Manifold *before) override;
};

} // namespace dio

#endif
