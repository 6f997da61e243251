#include "physics/box2d_contacts.h"

#include <box2d/b2_distance.h>

#include <algorithm>

namespace dio {
namespace {

Nearest nearest_on_circle(const b2CircleShape &circle, b2Vec2 point) {
    b2Vec2 away = point - circle.m_p;
    float length = away.Normalize();
    return {length > 0 ? away : b2Vec2(0, 1), length - circle.m_radius, false};
}

// The nearest point is on the side that the point is furthest in front of.
Nearest nearest_on_box(const b2PolygonShape &box, b2Vec2 point) {
    Nearest nearest = {b2Vec2(0, 1), -b2_maxFloat, false};
    int32 side = 0;
    for (int32 i = 0; i < box.m_count; i++) {
        float distance = b2Dot(box.m_normals[i], point - box.m_vertices[i]);
        if (distance <= nearest.distance) continue;
        nearest = {box.m_normals[i], distance, false};
        side = i;
    }
    const b2Vec2 ends[] = {box.m_vertices[side], box.m_vertices[(side + 1) % box.m_count]};
    for (int i = 0; i < 2 && nearest.distance > b2_epsilon; i++) {
        b2Vec2 away = point - ends[i];
        if (b2Dot(away, ends[1 - i] - ends[i]) >= 0) continue;
        float length = away.Normalize();
        return {away, length, true};
    }
    return nearest;
}

float reach_along(const b2Fixture &fixture, b2Vec2 direction) {
    b2DistanceProxy proxy;
    proxy.Set(fixture.GetShape(), 0);
    const b2Transform &place = fixture.GetBody()->GetTransform();
    return b2Dot(direction, b2Mul(place, proxy.GetSupportVertex(b2MulT(place.q, direction)))) +
           proxy.m_radius;
}

b2Vec2 normal_towards(b2Contact &contact, const b2Body *body) {
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    return contact.GetFixtureB()->GetBody() == body ? manifold.normal : -manifold.normal;
}

} // namespace

Nearest nearest_on(const b2Fixture &fixture, b2Vec2 point) {
    const b2Transform &place = fixture.GetBody()->GetTransform();
    const b2Shape &shape = *fixture.GetShape();
    Nearest nearest = shape.GetType() == b2Shape::e_circle
                          ? nearest_on_circle(static_cast<const b2CircleShape &>(shape), b2MulT(place, point))
                          : nearest_on_box(static_cast<const b2PolygonShape &>(shape), b2MulT(place, point));
    nearest.normal = b2Mul(place.q, nearest.normal);
    return nearest;
}

// A contact is dropped if the plane on which the body already lies all but parts the two shapes.
void SeamFilter::PreSolve(b2Contact *contact, const b2Manifold * /*before*/) {
    const float grazing = 5 * b2_linearSlop;
    const float same_way = 0.99999F;
    b2Fixture *moving = contact->GetFixtureA();
    b2Fixture *fixed = contact->GetFixtureB();
    if (moving->GetBody()->GetType() != b2_dynamicBody) std::swap(moving, fixed);
    if (fixed->GetBody()->GetType() == b2_dynamicBody) return;
    b2Body *body = moving->GetBody();
    b2Vec2 normal = normal_towards(*contact, body);
    for (b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next) {
        b2Contact &other = *edge->contact;
        if (&other == contact || !other.IsTouching() || !other.IsEnabled() ||
            edge->other->GetType() == b2_dynamicBody)
            continue;
        b2Vec2 plane = normal_towards(other, body);
        if (b2Dot(plane, normal) < same_way &&
            reach_along(*fixed, plane) + reach_along(*moving, -plane) < grazing) {
            contact->SetEnabled(false);
            return;
        }
    }
}

} // namespace dio
